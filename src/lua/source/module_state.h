// Lanes share nothing, so a module whose state changes after load would differ from lane to lane. This finds such
// changes, both in the module and in the files that require it.
#pragma once

#include "source/aliases.h"
#include "source/source_pass.h"

namespace tutti::lua::source {

/// By group: whether it, or a table inside it, is written to, here or by a module's function that is given it.
std::vector<bool> find_changed_groups(const Calls& calls, const Moves& moves, const Aliases& aliases,
                                      const SourceOptions& options);

/// Fills in `requirements` and `requires_by_computed_name`.
void find_requirements(const Chunk& chunk, const Aliases& aliases, const std::vector<bool>& is_changed,
                       LoweredSource& lowered);

/// Fills in `changed_parameters`.
void find_changed_parameters(const Chunk& chunk, const Moves& moves, const Aliases& aliases,
                             const std::vector<bool>& is_changed, Effects& effects);

/// Whether a method of the file changes its `self`, or a table inside that.
bool changes_self(const Chunk& chunk, const Moves& moves, const Aliases& aliases);

/// Sets `assigns_fields` for each module that looks like a class, but that this file uses as the one object there is.
void find_singletons(const Calls& calls, const SourceOptions& options, LoweredSource& lowered);

/// Looks at what the file keeps of calls that it makes, as it loads, to modules whose methods change their `self`.
/// An instance is state. A derived class is not, but has such methods too.
void find_kept_instances(const Chunk& chunk, const Calls& calls, const SourceOptions& options, Effects& effects);

/// Whether the file's functions assign its file-level variables, or change the tables in them.
bool changes_own_state(const Chunk& chunk, const Calls& calls, const Moves& moves, const Aliases& aliases,
                       const SourceOptions& options);

/// See `LoweredSource::state_variables`.
std::vector<std::string> find_state_variables(const Chunk& chunk, const Calls& calls, const Moves& moves,
                                              const Aliases& aliases, const SourceOptions& options);

} // namespace tutti::lua::source
