add_library(server_test_host STATIC host.cpp)
tutti_configure(server_test_host)
target_link_libraries(server_test_host PUBLIC test_support PRIVATE GTest::gtest)

tutti_script_test(server_script_tests server_scripts SOURCES runner.cpp USES server_test_host)
tutti_test(server_tests
    SOURCES files_test.cpp host_api_test.cpp stress_test.cpp teardown_test.cpp
    USES server_test_host)
target_compile_definitions(server_tests PRIVATE STRESS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/stress")
