// What the runtime's Lua asks of C++ by name. It has made sure beforehand that it may touch the node.
#pragma once

#include "lua/lua_lane.h"

namespace tutti::lua {

struct Request {
    LuaLane& lane;
    Slot slot;
    std::int32_t index; ///< What it names depends on the service.
    Values& arguments;
    Values& results;

    Simulation& world() const { return lane.simulation; }
    void answer(Value value) const { results.push_back(std::move(value)); }
};

struct Service {
    const char* name;
    void (*run)(const Request& request); ///< May throw.
};

std::span<const Service> services();

} // namespace tutti::lua
