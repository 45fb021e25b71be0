// Finds the keys of the table that a file returns.
#pragma once

#include "source/ast.h"
#include "source/source_pass.h"

namespace tutti::lua::source {

/// What the file's last `return` gives, less any `setmetatable` around it; or null.
const Expr* returned_table(const Chunk& chunk);

/// The warnings have no file name yet.
std::vector<Declaration> find_declarations(const Chunk& chunk, Diagnostics& warnings);

} // namespace tutti::lua::source
