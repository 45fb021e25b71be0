#pragma once

#include "lua/abi.h"

struct lua_State;

namespace tutti::lua {

extern const Natives kNatives;

/// `Natives::serve` as an ordinary C function, under which scripts may run. Its upvalue is the LuaLane.
int serve_scripted(lua_State* L);

/// Takes the coroutine of a task that has failed, and its error. Its upvalue is the LuaLane.
int report_task_error(lua_State* L);

} // namespace tutti::lua
