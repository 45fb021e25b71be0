// Reads the `---` comments that add to a variable's schema.
#pragma once

#include "source/lexer.h"
#include "source/source_pass.h"

namespace tutti::lua::source {

/// Whether `---` lines stand right above the token, which begins its line.
bool is_annotated(const LexedSource& lexed, TokenIndex token);
/// Fills in what those lines say. The warnings have no file name yet.
void read_annotations(const LexedSource& lexed, TokenIndex token, Declaration& declaration, Diagnostics& warnings);

bool is_marked_per_lane(const LexedSource& lexed);

} // namespace tutti::lua::source
