#pragma once

#include <lua.hpp>

namespace tutti::bench::baseline {

/// The first stack slots hold metatables for good: those of `Upvalue`, in its order, and then that of `self`.
inline constexpr int kSelfMeta = 4;

/// An interpreter with everything that scripts see.
lua_State* open_state();

} // namespace tutti::bench::baseline
