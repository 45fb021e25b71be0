// The passes that edit a file. `lower` runs them in the order given here, as a later wrap goes around an earlier one.
#pragma once

#include "source/changes.h"
#include "source/output.h"

namespace tutti::lua::source {

/// Has each loop and function ask whether the script is to be stopped.
void insert_checks(const Chunk& chunk, Output& output);

/// Whether the file, or one that it requires, may give a table `__eq`, `__lt` or `__le`.
bool may_define_comparisons(const Chunk& chunk, const SourceOptions& options);

/// Turns the comparisons that may meet such a table into calls.
void lower_comparisons(const Chunk& chunk, bool defines_comparisons, bool is_module, Output& output);

/// Has the runtime do what LuaJIT's expressions lack or do otherwise, and respells globals and numerals that need it.
void lower_expressions(const Chunk& chunk, Output& output);

/// Whether a function is handed to the library, which calls it and does not keep it.
bool is_passing_callback(const Expr& function);

/// Moves helpers and callbacks out of the functions that define them.
void lift_closures(const Chunk& chunk, Output& output);

/// Has values that would be the same for every node made once a lane.
void share_constants(const Chunk& chunk, bool is_module, Output& output);

/// Makes the script's table large enough from the start.
void presize_script_table(const Chunk& chunk, Output& output);

/// Reads library functions from locals of the prologue.
void hoist_library(const Chunk& chunk, Output& output);

/// Wraps the objects of reads that are changes in `claim`, and unseen code that may make such reads in `careful`.
void claim_changing_reads(const Chunk& chunk, const Calls& calls, const Changes& changes, Output& output);

/// Whether it is a call into the runtime that is known to give exactly one value.
bool has_one_result(const Expr& call);

/// Keeps the caller's frame under calls into the runtime.
void avoid_runtime_tail_calls(const Chunk& chunk, Output& output);

/// Wraps the computed keys of assignments and constructors in `note_key`.
void note_assigned_keys(const Chunk& chunk, Output& output);

/// Makes `node.position.x = 1` store the changed vector.
void write_components_back(const Chunk& chunk, Output& output);

/// Closes `<close>` variables, and the fourth value of a generic `for`, at each way out of their scope.
void close_variables(const Chunk& chunk, Output& output);

/// Smooths over the differences between the statements of Lua 5.4 and LuaJIT.
void lower_statements(const Chunk& chunk, Output& output);

} // namespace tutti::lua::source
