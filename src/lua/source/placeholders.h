// A scene, `create` or another node can put a node into a script's variable, whatever the file itself puts there.
// Taking every variable for a node would have scripts that only use their own tables run serially, so this finds the
// values that are no use as such a table: a file that indexes one of them expects something else to be there by then.
#pragma once

#include "source/aliases.h"

namespace tutti::lua::source {

/// The stores of a number, a string, `self`, or an exported `{}` that is no list or map, into a script's variables.
std::vector<const Access*> find_placeholders(const Chunk& chunk, const Moves& moves, const Aliases& aliases);

} // namespace tutti::lua::source
