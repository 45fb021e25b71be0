# Like a host's module, this layer sees the public headers and none of the world's own.
tutti_layer(physics
    SOURCES bodies.cpp contacts.cpp physics.cpp space_requests.cpp space_step.cpp space_tree.cpp
    USES tutti_core
    PRIVATE tsl::robin_map $<LINK_ONLY:tutti_frame>)

# A simulator may have been compiled without run-time type information, as Jolt is.
target_compile_options(tutti_physics PRIVATE -fno-sanitize=vptr)

if(TARGET jolt)
    target_sources(tutti_physics PRIVATE jolt/engine.cpp)
    set_source_files_properties(jolt/engine.cpp PROPERTIES COMPILE_OPTIONS "${jolt_OPTIONS}")
    target_link_libraries(tutti_physics PRIVATE jolt)
else()
    target_sources(tutti_physics PRIVATE without_jolt.cpp)
endif()
