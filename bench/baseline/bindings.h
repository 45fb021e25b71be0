// The functions that scripts see. Each list ends with an empty entry.
#pragma once

#include <lua.hpp>

namespace tutti::bench::baseline {

extern const luaL_Reg kVec3Operators[], kVec3Methods[], kVec3Constructor[];
extern const luaL_Reg kQuatOperators[], kQuatMethods[], kQuatLibrary[];
extern const luaL_Reg kSelfOperators[], kHandleOperators[], kNodeMethods[];

} // namespace tutti::bench::baseline
