find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Makes the test program <name> from SOURCES, linked with USES.
function(tutti_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_executable(${name} ${arg_SOURCES})
    tutti_configure(${name})
    target_link_libraries(${name} PRIVATE ${arg_USES} GTest::gmock GTest::gtest_main)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

add_library(test_support STATIC support/host_types.cpp support/project.cpp)
tutti_configure(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC tutti::tutti)

tutti_test(api_tests SOURCES api/api_test.cpp api/messages_test.cpp USES test_support)
tutti_test(property_tests SOURCES properties/property_test.cpp USES test_support tutti_jobs)
if(NOT TUTTI_SANITIZE)
    tutti_test(allocation_tests SOURCES api/allocation_test.cpp USES test_support ${CMAKE_DL_LIBS})
endif()

tutti_test(cli_tests SOURCES cli/cli_test.cpp USES test_support nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE TUTTI_PROGRAM="$<TARGET_FILE:tutti_cli>")
add_dependencies(cli_tests tutti_cli)
if(TARGET embed)
    target_compile_definitions(cli_tests PRIVATE EMBED_PROGRAM="$<TARGET_FILE:embed>")
    add_dependencies(cli_tests embed)
endif()

# One test to ctest, whose list of a program's tests would not notice a new script until the next link.
add_executable(script_tests scripts/runner.cpp)
tutti_configure(script_tests)
target_compile_definitions(script_tests PRIVATE SCRIPTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/scripts")
target_link_libraries(script_tests PRIVATE test_support GTest::gtest_main)
add_test(NAME scripts COMMAND script_tests --gtest_brief=1)
set_tests_properties(scripts PROPERTIES TIMEOUT 600)

add_subdirectory(determinism)
add_subdirectory(source_pass)
add_subdirectory(angelscript)
add_subdirectory(server)
