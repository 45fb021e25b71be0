#include "source/lexer.h"

#include "core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include <fmt/format.h>

namespace tutti::lua::source {
namespace {

constexpr auto kKeywords = std::to_array<std::string_view>(
    {"and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
     "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"});
constexpr auto kLongSymbols =
    std::to_array<std::string_view>({"...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"});
constexpr std::string_view kShortSymbols = "+-*/%^#&~|<>=(){}[];:,.";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_hex_digit(char c) { return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F'); }
bool is_newline(char c) { return c == '\n' || c == '\r'; }
bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
unsigned digit_value(char c) { return is_digit(c) ? c - '0' : (c | ' ') - 'a' + 10; }

bool is_well_formed(std::string_view numeral) {
    const bool hex = is_hex_numeral(numeral);
    if (hex) numeral.remove_prefix(2);
    const std::size_t exponent_at = numeral.find_first_of(hex ? "pP" : "eE");
    const std::string_view mantissa = numeral.substr(0, exponent_at);
    const auto digits = std::count_if(mantissa.begin(), mantissa.end(), hex ? is_hex_digit : is_digit);
    const int points = mantissa.find('.') == std::string_view::npos ? 0 : 1;
    if (digits == 0 || digits + points != std::ssize(mantissa)) return false;
    if (exponent_at == std::string_view::npos) return true;

    std::string_view exponent = numeral.substr(exponent_at + 1);
    if (exponent.starts_with('+') || exponent.starts_with('-')) exponent.remove_prefix(1);
    return !exponent.empty() && std::all_of(exponent.begin(), exponent.end(), is_digit);
}

void append_utf8(std::string& text, unsigned code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int continuations = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> continuations) | (code >> (6 * continuations)));
    for (int i = continuations - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string_view without_preamble(std::string_view source) {
    source = without_utf8_mark(source);
    if (source.starts_with('#')) source.remove_prefix(std::min(source.find_first_of("\r\n"), source.size()));
    return source;
}

class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) { result_.text = text; }

    LexedSource run() && {
        do {
            skip_blanks_and_comments();
            result_.tokens.push_back(read_token());
            last_occupied_line_ = line_;
        } while (result_.tokens.back().kind != TokenKind::End);
        return std::move(result_);
    }

private:
    bool at_end() const { return at_ >= text_.size(); }
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    std::string_view lexeme() const { return text_.substr(start_, at_ - start_); }

    [[noreturn]] void fail(std::string_view problem) const {
        throw SourceError(line_, fmt::format("{} near '{}'", problem, lexeme()));
    }

    [[noreturn]] void fail_at_next(std::string_view problem) {
        if (!at_end() && !is_newline(peek())) ++at_;
        fail(problem);
    }

    /// Steps over one character, or one line break of any convention.
    void step() {
        const char c = text_[at_++];
        if (!is_newline(c)) return;
        if (is_newline(peek()) && peek() != c) ++at_;
        ++line_;
    }

    void skip_blanks() {
        while (is_space(peek())) step();
    }

    void skip_blanks_and_comments() {
        for (skip_blanks(); peek() == '-' && peek(1) == '-'; skip_blanks()) {
            start_ = at_;
            at_ += 2;
            if (const auto level = long_bracket('[')) {
                read_long_text(*level, "comment");
            } else {
                while (!at_end() && !is_newline(peek())) ++at_;
                if (lexeme().starts_with("---") && last_occupied_line_ != line_)
                    result_.doc_comments.emplace(line_, lexeme().substr(3));
            }
            last_occupied_line_ = line_;
        }
    }

    Token read_token() {
        start_ = at_;
        Token token{.kind = TokenKind::Reserved, .line = line_};
        if (at_end()) {
            token.kind = TokenKind::End;
        } else if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
            token.kind = TokenKind::Number;
            read_numeral();
        } else if (is_word_character(peek())) {
            while (is_word_character(peek())) ++at_;
            if (!std::binary_search(kKeywords.begin(), kKeywords.end(), lexeme())) token.kind = TokenKind::Name;
        } else if (peek() == '"' || peek() == '\'') {
            token.kind = TokenKind::String;
            token.value = read_quoted_string();
        } else if (const auto level = long_bracket('[')) {
            token.kind = TokenKind::String;
            token.value = read_long_text(*level, "string");
        } else {
            read_symbol();
        }
        token.text = lexeme();
        if (token.kind != TokenKind::String) token.value = token.text;
        return token;
    }

    void read_symbol() {
        for (const std::string_view symbol : kLongSymbols) {
            if (!text_.substr(at_).starts_with(symbol)) continue;
            at_ += symbol.size();
            return;
        }
        const char c = text_[at_++];
        if (c == '[' && peek() == '=') fail_at_next("invalid long string delimiter");
        if (kShortSymbols.find(c) != std::string_view::npos) return;
        if (c > ' ' && c <= '~') fail("unexpected symbol");
        throw SourceError(line_, fmt::format("unexpected symbol near '<\\{}>'", static_cast<unsigned char>(c)));
    }

    void read_numeral() {
        const char exponent = is_hex_numeral(text_.substr(at_)) ? 'p' : 'e';
        while (is_word_character(peek()) || peek() == '.') {
            const bool signed_exponent = (peek() | ' ') == exponent && (peek(1) == '+' || peek(1) == '-');
            at_ += signed_exponent ? 2 : 1;
        }
        if (!is_well_formed(lexeme())) fail("malformed number");
    }

    /// The number of `=` in the long bracket that starts here, if one does.
    std::optional<std::size_t> long_bracket(char bracket) const {
        if (peek() != bracket) return std::nullopt;
        std::size_t level = 0;
        while (peek(level + 1) == '=') ++level;
        if (peek(level + 1) != bracket) return std::nullopt;
        return level;
    }

    std::string_view read_long_text(std::size_t level, std::string_view what) {
        const int first_line = line_;
        at_ += level + 2;
        if (is_newline(peek())) step();
        const std::size_t begin = at_;
        for (; long_bracket(']') != level; step()) {
            if (!at_end()) continue;
            throw SourceError(line_,
                              fmt::format("unfinished long {} (starting at line {}) near <eof>", what, first_line));
        }
        const std::string_view contents = text_.substr(begin, at_ - begin);
        at_ += level + 2;
        return contents;
    }

    std::string_view read_quoted_string() {
        const char quote = text_[at_++];
        std::string value;
        while (peek() != quote) {
            if (at_end()) throw SourceError(line_, "unfinished string near <eof>");
            if (is_newline(peek())) fail("unfinished string");
            const char c = text_[at_++];
            if (c != '\\') {
                value += c;
            } else if (!at_end()) {
                read_escape(value);
            }
        }
        ++at_;
        const std::string_view written = lexeme().substr(1, lexeme().size() - 2);
        if (written == value) return written;
        return result_.decoded_strings.emplace_back(std::move(value));
    }

    void read_escape(std::string& value) {
        constexpr std::string_view kLetters = "abfnrtv\\\"'\n\r";
        constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\\"'\n\n";
        if (const std::size_t letter = kLetters.find(peek()); letter != std::string_view::npos) {
            value += kMeanings[letter];
            step();
        } else if (is_digit(peek())) {
            unsigned byte = 0;
            for (int i = 0; i < 3 && is_digit(peek()); ++i) byte = byte * 10 + digit_value(text_[at_++]);
            if (byte > 0xFF) fail("decimal escape too large");
            value += static_cast<char>(byte);
        } else if (accept('x')) {
            const unsigned high = read_hex_digit();
            value += static_cast<char>(high * 16 + read_hex_digit());
        } else if (accept('u')) {
            append_utf8(value, read_code_point());
        } else if (accept('z')) {
            skip_blanks();
        } else {
            fail_at_next("invalid escape sequence");
        }
    }

    unsigned read_code_point() {
        if (!accept('{')) fail_at_next("missing '{' in \\u{xxxx}");
        unsigned code = read_hex_digit();
        while (is_hex_digit(peek()) && code <= 0x10FFFF) code = code * 16 + read_hex_digit();
        if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
            fail("escapes that are not Unicode characters are not supported");
        if (!accept('}')) fail_at_next("missing '}' in \\u{xxxx}");
        return code;
    }

    unsigned read_hex_digit() {
        if (!is_hex_digit(peek())) fail_at_next("hexadecimal digit expected");
        return digit_value(text_[at_++]);
    }

    bool accept(char c) {
        if (peek() != c) return false;
        ++at_;
        return true;
    }

    std::string_view text_;
    std::size_t start_ = 0;
    std::size_t at_ = 0;
    int line_ = 1;
    int last_occupied_line_ = 0;
    LexedSource result_;
};

} // namespace

LexedSource lex(std::string_view source) { return Lexer(without_preamble(source)).run(); }

bool is_word_character(char c) { return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool is_hex_numeral(std::string_view numeral) { return numeral.starts_with("0x") || numeral.starts_with("0X"); }

bool is_integer_numeral(std::string_view numeral) {
    if (is_hex_numeral(numeral)) return numeral.find_first_of(".pP") == std::string_view::npos;
    // A decimal integer that does not fit is read as a float.
    std::int64_t value = 0;
    const char* end = numeral.data() + numeral.size();
    const auto [stop, error] = std::from_chars(numeral.data(), end, value);
    return error == std::errc{} && stop == end;
}

} // namespace tutti::lua::source
