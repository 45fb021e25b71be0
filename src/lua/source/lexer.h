// Splits Lua 5.4 source into tokens.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tutti::lua::source {

/// Why a source is refused. `lower` adds the file's name.
struct SourceError : std::runtime_error {
    SourceError(int at_line, const std::string& message) : std::runtime_error(message), line(at_line) {}
    int line;
};

enum class TokenKind : std::uint8_t { Name, Reserved, Number, String, End };

struct Token {
    TokenKind kind = TokenKind::End;
    int line = 0;           ///< Where it begins.
    std::string_view text;  ///< As written.
    std::string_view value; ///< The same, but a string is without its quotes and escapes.

    /// Whether this is the given keyword or symbol.
    bool is(std::string_view reserved) const { return kind == TokenKind::Reserved && text == reserved; }
};

using TokenIndex = std::size_t;

/// Refers to the source, which must outlive it.
struct LexedSource {
    std::string_view text;     ///< Without a byte order mark or a `#!` line.
    std::vector<Token> tokens; ///< The last is `End`.
    /// By line: what follows the dashes of a `---` comment that has its line to itself.
    std::map<int, std::string_view> doc_comments;
    std::deque<std::string> decoded_strings;
};

LexedSource lex(std::string_view source);

bool is_word_character(char c);
bool is_hex_numeral(std::string_view numeral);
/// Whether Lua 5.4 reads the numeral as an integer.
bool is_integer_numeral(std::string_view numeral);

} // namespace tutti::lua::source
