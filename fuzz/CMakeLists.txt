# Makes the program fuzz_<name> from <name>.cpp, linked with USES. In a fuzzing build, only the layers that it WATCHES
# are optimised and instrumented. In any other, it is a test that tries each file of inputs/<name>.
function(tutti_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "WATCHES;USES")
    add_executable(fuzz_${name} ${name}.cpp)
    tutti_configure(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE ${arg_WATCHES} ${arg_USES})
    if(TUTTI_FUZZ)
        foreach(target fuzz_${name} ${arg_WATCHES})
            target_compile_options(${target} PRIVATE -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined
                                                     -fno-sanitize-recover=all)
        endforeach()
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer,address,undefined)
        target_link_libraries(fuzz_${name} PRIVATE fuzz_mutator)
    else()
        target_link_libraries(fuzz_${name} PRIVATE fuzz_replay)
        add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${CMAKE_CURRENT_SOURCE_DIR}/inputs/${name})
        set_tests_properties(fuzz_${name} PROPERTIES TIMEOUT 60)
    endif()
endfunction()

add_library(fuzz_replay STATIC replay.cpp)
tutti_configure(fuzz_replay)
add_library(fuzz_mutator OBJECT mutator.cpp)
tutti_configure(fuzz_mutator)

tutti_fuzzer(lua WATCHES tutti_source USES PkgConfig::luajit)
tutti_fuzzer(angelscript WATCHES tutti_dialect USES tutti_angelscript tutti_library)
tutti_fuzzer(query WATCHES tutti_scene)
