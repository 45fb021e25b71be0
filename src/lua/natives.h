#pragma once

#include "lua/abi.h"

struct lua_State;

namespace tutti::lua {

extern const Natives kNatives;

// Ordinary C functions, whose upvalue is the LuaLane.

/// `Natives::serve`, under which scripts may run.
int serve_scripted(lua_State* L);
/// Takes the coroutine of a task that has failed, and its error.
int report_task_error(lua_State* L);
/// `Warden::attend`
int attend(lua_State* L);
/// `Warden::stop`
int stop(lua_State* L);
/// Calls a function with arguments, and gives its first result. A trace goes on after this, whatever that does.
int call_apart(lua_State* L);

} // namespace tutti::lua
