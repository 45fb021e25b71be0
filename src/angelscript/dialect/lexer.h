#pragma once

#include "dialect/source.h"

namespace tutti::as {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
constexpr bool is_word(char letter) {
    return is_lower(letter) || (letter >= 'A' && letter <= 'Z') || is_digit(letter) || letter == '_' ||
           static_cast<unsigned char>(letter) >= 0x80;
}

/// The tokens that `#if` selects for one side, and then an End. They point into the file.
///
/// A `>` is always a token of its own, since only the parser can tell `a >> b` from `array<array<int>>`.
std::vector<Token> lex(const SourceFile& file, Side side, Diagnostics& problems);

} // namespace tutti::as
