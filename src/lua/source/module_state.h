// Lanes share nothing, so a module whose state changes after load would differ from lane to lane. This finds such
// changes, both in the module and in the files that require it.
#pragma once

#include "source/aliases.h"
#include "source/source_pass.h"

namespace tutti::lua::source {

/// Fills in `requirements` and `requires_by_computed_name`.
void find_requirements(const Chunk& chunk, const Moves& moves, const Aliases& aliases, LoweredSource& lowered);

/// Whether the file's functions assign its file-level variables, or change the tables in them.
bool changes_own_state(const Chunk& chunk, const Calls& calls, const Moves& moves, const Aliases& aliases);

} // namespace tutti::lua::source
