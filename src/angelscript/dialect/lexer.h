#pragma once

#include "dialect/source.h"

namespace tutti::as {

/// The tokens that `#if` selects for one side, and then an End. They point into the file.
///
/// A `>` is always a token of its own, since only the parser can tell `a >> b` from `array<array<int>>`.
std::vector<Token> lex(const SourceFile& file, Side side, Diagnostics& problems);

} // namespace tutti::as
