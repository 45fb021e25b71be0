#pragma once

#include "source/changes.h"

namespace tutti::lua::source {

/// Whether a function may read a place, change another node, and then store over what it read. A change can suspend
/// the call and let another one run inside it, whose update of that place the store would undo.
bool carries_values(const Chunk& chunk, const Calls& calls, const Changes& changes);

} // namespace tutti::lua::source
