# Each contender is a program of its own: its memory is then its own, and Lua 5.4 and LuaJIT define the same symbols.
pkg_check_modules(lua54 REQUIRED IMPORTED_TARGET lua5.4)

add_library(bench_contender STATIC
    contender/contender.cpp contender/copies.cpp contender/files.cpp contender/meters.cpp contender/server_trial.cpp
    contender/transfers.cpp contender/trial.cpp)
tutti_configure(bench_contender)
target_include_directories(bench_contender PUBLIC .)
target_compile_definitions(bench_contender PUBLIC TUTTI_BENCH_WORKLOADS="${CMAKE_CURRENT_SOURCE_DIR}/workloads")
target_link_libraries(bench_contender PUBLIC fmt::fmt glm::glm PRIVATE nlohmann_json::nlohmann_json)

# Makes the program <name> from SOURCES, linked with USES.
function(tutti_bench_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_executable(${name} ${arg_SOURCES})
    tutti_configure(${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE bench_contender ${arg_USES})
endfunction()

tutti_bench_program(bench_baseline
    SOURCES baseline/allocator.cpp baseline/main.cpp baseline/math_bindings.cpp baseline/node_bindings.cpp
            baseline/state.cpp
    USES PkgConfig::lua54)
tutti_bench_program(bench_plain SOURCES plain/main.cpp)
# GCC mistakes its operator delete for a mismatched free wherever it can inline it.
set_source_files_properties(runtime/allocation_count.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
tutti_bench_program(bench_runtime SOURCES runtime/allocation_count.cpp runtime/main.cpp USES tutti::tutti)
tutti_bench_program(bench_angelscript
    SOURCES angelscript/compile.cpp angelscript/engine.cpp angelscript/jobs.cpp angelscript/main.cpp
    USES angelscript::addon Threads::Threads)
tutti_bench_program(bench_server
    SOURCES server/bake.cpp server/calls.cpp server/capacity.cpp server/check.cpp server/editing.cpp server/jobs.cpp
            server/main.cpp server/strict_server.cpp
    USES tutti::inspector PkgConfig::httplib)

tutti_bench_program(tutti_bench
    SOURCES driver/child_process.cpp driver/main.cpp driver/report.cpp driver/runner.cpp driver/scene.cpp
            driver/variants.cpp driver/sections/editing.cpp driver/sections/jobs.cpp driver/sections/lanes.cpp
            driver/sections/overhead.cpp driver/sections/physics.cpp driver/sections/server_costs.cpp
            driver/sections/speed.cpp driver/sections/steadiness.cpp
    USES CLI11::CLI11 tomlplusplus::tomlplusplus)
if(TUTTI_SANITIZE)
    target_compile_options(tutti_bench PRIVATE -Wno-maybe-uninitialized) # GCC 12 then finds it in <regex>.
endif()
target_compile_definitions(tutti_bench PRIVATE TUTTI_BENCH_PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(tutti_bench bench_baseline bench_plain bench_runtime bench_angelscript bench_server)

set_source_files_properties(driver/sections/physics.cpp
    PROPERTIES COMPILE_DEFINITIONS TUTTI_BENCH_HAS_JOLT=$<TARGET_EXISTS:jolt>)
if(TARGET jolt)
    tutti_bench_program(bench_physics SOURCES physics/bare_jolt.cpp physics/main.cpp USES tutti::tutti jolt)
    set_source_files_properties(physics/bare_jolt.cpp PROPERTIES COMPILE_OPTIONS "${jolt_OPTIONS}")
    add_dependencies(tutti_bench bench_physics)
endif()
