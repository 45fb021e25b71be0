tutti_layer(angelscript
    SOURCES api_binding.cpp backend.cpp collector.cpp crossing.cpp direct_natives.cpp garbage_net.cpp globals.cpp
            script_fiber.cpp script_module.cpp shortcuts.cpp stack_trace.cpp
    USES tutti_server
    PRIVATE tutti_dialect tutti_library)
