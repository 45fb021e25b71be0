// Finds what a file does to other nodes.
//
// Many lanes may read a frozen node at once. If each then wrote back what it had computed, all updates but one would
// be lost, so a read that leads to a write has to claim its node first. Two walks over one graph of values find these
// reads: forwards from whatever comes from outside the file, for what may be another node, and backwards from the
// writes and calls on those, for what may end up in one.
#pragma once

#include "source/aliases.h"
#include "source/source_pass.h"

namespace tutti::lua::source {

enum class CallEffect : std::uint8_t {
    None,
    ChangesReceiver,
    ChangesTree,    ///< `create`, `remove` and `enabled(x)`
    ChangesAnything ///< Code that the file does not show, and that may change nodes.
};

struct Changes {
    std::vector<bool> may_be_node;                 ///< By cell: another node, or a view of one's table.
    std::unordered_set<const Expr*> claimed;       ///< Objects that must be claimed before they are read.
    std::unordered_set<const Expr*> unseen_calls;  ///< Calls of code that the file does not show.
    std::unordered_set<const Expr*> careful_calls; ///< Those of them whose result may end up in a change.
    std::unordered_map<const Expr*, CallEffect> call_effects;
    bool changes_nodes = false;
};

Changes find_changes(const Chunk& chunk, const Calls& calls, const Moves& moves, const Aliases& aliases,
                     const SourceOptions& options);

} // namespace tutti::lua::source
