# Makes the target `jolt` if TUTTI_JOLT holds conda-forge's jolt-physics 5.5. A file that includes Jolt is compiled with
# jolt_OPTIONS. The package's own CMake file is not used, since its definitions are not those of its library.
set(TUTTI_JOLT "" CACHE PATH "A conda environment with jolt-physics, for physics")

if(EXISTS "${TUTTI_JOLT}/lib/libJolt.so" AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    # Reached through a folder of its own, so that a program does not find conda's libstdc++ beside it.
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/jolt)
    file(CREATE_LINK ${TUTTI_JOLT}/lib/libJolt.so ${PROJECT_BINARY_DIR}/jolt/libJolt.so SYMBOLIC)
    add_library(jolt SHARED IMPORTED GLOBAL)
    set_target_properties(jolt PROPERTIES IMPORTED_LOCATION ${PROJECT_BINARY_DIR}/jolt/libJolt.so)
    target_include_directories(jolt INTERFACE ${TUTTI_JOLT}/include)
    target_compile_definitions(jolt INTERFACE
        JPH_SHARED_LIBRARY JPH_NO_DEBUG JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM)
    # Jolt has no run-time type information, and its headers choose their instructions by these options.
    set(jolt_OPTIONS -fno-rtti -fno-sanitize=vptr -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
elseif(TUTTI_JOLT)
    message(WARNING "${TUTTI_JOLT} has no Jolt for this processor, so physics is off")
endif()
