#pragma once

struct lua_State;

namespace tutti::lua {

class LuaLane;

/// Loads the runtime's Lua into a new state, and leaves what main.lua returns on the stack.
void boot(lua_State* L, LuaLane& lane);

} // namespace tutti::lua
