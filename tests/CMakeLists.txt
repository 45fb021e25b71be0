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

# The same for a program that runs the files in ./scripts. It is the one test <label> to ctest, whose list of a
# program's tests would not notice a new script until the next link.
function(tutti_script_test name label)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;USES")
    add_executable(${name} ${arg_SOURCES})
    tutti_configure(${name})
    target_compile_definitions(${name} PRIVATE SCRIPTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/scripts")
    target_link_libraries(${name} PRIVATE ${arg_USES} GTest::gtest_main)
    add_test(NAME ${label} COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${label} PROPERTIES TIMEOUT 900)
endfunction()

add_library(test_support STATIC support/expectations.cpp support/host_types.cpp support/project.cpp)
tutti_configure(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC tutti::tutti PRIVATE GTest::gtest)

tutti_test(api_tests SOURCES api/api_test.cpp api/files_test.cpp api/messages_test.cpp api/reload_test.cpp USES test_support)
tutti_test(editor_tests SOURCES editor/inspector_test.cpp editor/workspace_test.cpp
           USES test_support tutti::inspector nlohmann_json::nlohmann_json PkgConfig::httplib)
tutti_test(physics_tests SOURCES api/physics_test.cpp USES test_support)
target_compile_definitions(physics_tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
tutti_test(property_tests SOURCES properties/property_test.cpp USES test_support tutti_jobs)
if(NOT TUTTI_SANITIZE)
    tutti_test(allocation_tests SOURCES api/allocation_test.cpp USES test_support ${CMAKE_DL_LIBS})
endif()

tutti_test(cli_tests SOURCES cli/cli_test.cpp cli/serve_test.cpp USES test_support nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE TUTTI_PROGRAM="$<TARGET_FILE:tutti_cli>"
                                             SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(cli_tests tutti_cli)
if(TARGET embed)
    target_compile_definitions(cli_tests PRIVATE EMBED_PROGRAM="$<TARGET_FILE:embed>")
    add_dependencies(cli_tests embed)
endif()

tutti_script_test(script_tests scripts SOURCES scripts/runner.cpp USES test_support)

find_program(LUA54 NAMES lua5.4 lua54 REQUIRED)
add_test(NAME lua54 COMMAND ${LUA54} ${CMAKE_CURRENT_SOURCE_DIR}/lua54/compare.lua $<TARGET_FILE:tutti_cli>)
set_tests_properties(lua54 PROPERTIES TIMEOUT 900)

if(TUTTI_NPM AND NOT TUTTI_SANITIZE)
    add_test(NAME page COMMAND ${TUTTI_NPM} test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web)
    set_tests_properties(page PROPERTIES ENVIRONMENT TUTTI_PROGRAM=$<TARGET_FILE:tutti_cli> PROCESSORS 2 TIMEOUT 900)
endif()

add_subdirectory(determinism)
add_subdirectory(source_pass)
add_subdirectory(server)
