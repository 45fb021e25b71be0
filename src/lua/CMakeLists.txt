# LuaJIT reports why it could not compile something by a number, which this file of its own explains.
file(GLOB vmdef ${luajit_PREFIX}/share/luajit-*/jit/vmdef.lua)

set(embedded
    access accessors assets batch_loop batches compiler coroutines faults fields inheritance instances inspection
    key_order loading logging main marshal metatables methods modules native numbers operations operators patterns
    quaternions random references reloading sandbox snapshots sort strings tables tags tasks time toast transplants
    types values variables vector vectors views watchdog wire)
# Lua 5.4's operators and library.
list(APPEND embedded
    arguments arithmetic basics closing comparisons concatenation dates formatting numerals on_demand packing text
    unicode zones)
# Calls of a host's functions.
list(APPEND embedded direct engine_modules layouts)
list(TRANSFORM embedded REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/runtime/\\0.lua")
list(APPEND embedded ${vmdef} ${CMAKE_CURRENT_SOURCE_DIR}/abi.h ${PROJECT_SOURCE_DIR}/src/frame/hot_state.h)
tutti_embed(lua ${embedded})

tutti_layer(lua
    SOURCES backend.cpp boot.cpp code_store.cpp embedded.cpp heap.cpp lua_lane.cpp natives.cpp patterns.cpp reviser.cpp
            schema_reader.cpp services.cpp stack_trace.cpp type_descriptions.cpp warden.cpp wire.cpp
    USES tutti_frame
    PRIVATE tutti_source PkgConfig::luajit)
