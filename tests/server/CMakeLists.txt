add_library(server_test_host STATIC host.cpp)
tutti_configure(server_test_host)
target_link_libraries(server_test_host PUBLIC test_support PRIVATE GTest::gtest)

tutti_script_test(server_script_tests server_scripts SOURCES runner.cpp USES server_test_host)
