#include "dialect/lexer.h"

#include "core/text.h"
#include "dialect/spelling.h"

namespace tutti::as {
namespace {

using namespace std::string_view_literals;

constexpr std::array kKeywords{
    "and"sv,      "auto"sv,      "break"sv,   "case"sv,  "cast"sv,    "catch"sv,     "class"sv,  "const"sv,
    "continue"sv, "default"sv,   "do"sv,      "else"sv,  "enum"sv,    "false"sv,     "for"sv,    "funcdef"sv,
    "if"sv,       "import"sv,    "in"sv,      "inout"sv, "is"sv,      "interface"sv, "mixin"sv,  "not"sv,
    "null"sv,     "namespace"sv, "or"sv,      "out"sv,   "private"sv, "return"sv,    "switch"sv, "protected"sv,
    "true"sv,     "try"sv,       "typedef"sv, "while"sv, "xor"sv};
constexpr std::array kPrimitives{"void"sv, "bool"sv,  "int"sv,    "int8"sv,   "int16"sv,  "int32"sv, "int64"sv,
                                 "uint"sv, "uint8"sv, "uint16"sv, "uint32"sv, "uint64"sv, "float"sv, "double"sv};
/// Longest first.
constexpr std::array kLongSymbols{"**="sv, "<<="sv, "**"sv, "<<"sv, "<="sv, "=="sv, "=>"sv, "!="sv,
                                  "&&"sv,  "||"sv,  "^^"sv, "++"sv, "--"sv, "+="sv, "-="sv, "*="sv,
                                  "/="sv,  "%="sv,  "&="sv, "|="sv, "^="sv, "::"sv};
constexpr std::string_view kLoneSymbols = "(){}[];,.?@~>";
constexpr std::string_view kOtherSymbols = "+-*/%=<!&|^:";
constexpr std::string_view kHeredoc = R"(""")";

Token::Kind kind_of_word(std::string_view word) {
    if (!is_lower(word.front())) return Token::Kind::Name;
    const auto is_it = [word](std::string_view known) { return known.front() == word.front() && known == word; };
    if (std::ranges::any_of(kPrimitives, is_it)) return Token::Kind::Primitive;
    return std::ranges::any_of(kKeywords, is_it) ? Token::Kind::Keyword : Token::Kind::Name;
}

class Lexer {
public:
    Lexer(const SourceFile& file, Side side, Diagnostics& problems)
        : file_(file), side_(side), problems_(problems), rest_(file.text) {}

    std::vector<Token> run() {
        tokens_.reserve(rest_.size() / 4);
        while (!rest_.empty()) step();
        for (const Condition& open : conditions_) report(open.line, "this #if has no #endif");
        tokens_.push_back({.line = tokens_.empty() ? 1 : tokens_.back().line});
        return std::move(tokens_);
    }

private:
    struct Condition {
        int line;
        bool is_in_selected_code;
        bool holds;
        bool has_else = false;
    };

    char peek(std::size_t ahead) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }
    bool is_selected() const {
        return conditions_.empty() || (conditions_.back().is_in_selected_code && conditions_.back().holds);
    }
    void report(int line, std::string message) { problems_.push_back({file_.path, line, std::move(message)}); }
    /// What is wrong in the other side's code is for that side to say.
    void reject(std::string message) {
        if (is_selected()) report(line_, std::move(message));
    }

    std::string_view skip(std::size_t size) {
        const std::string_view text = rest_.substr(0, size);
        rest_.remove_prefix(text.size());
        is_spaced_ = true;
        return text;
    }
    void emit(Token::Kind kind, std::size_t size) {
        if (is_selected()) tokens_.push_back({rest_.substr(0, size), line_, kind, is_spaced_});
        skip(size);
        is_spaced_ = is_line_start_ = false;
    }
    void count_lines(std::string_view text) { line_ += static_cast<int>(std::ranges::count(text, '\n')); }

    void step() {
        const char letter = rest_.front();
        if (letter == ' ' || letter == '\t' || letter == '\r') {
            skip(1);
        } else if (rest_.starts_with(kNoBreakSpace)) {
            skip(kNoBreakSpace.size());
        } else if (letter == '\n') {
            count_lines(skip(1));
            is_line_start_ = true;
        } else if (is_digit(letter) || (letter == '.' && is_digit(peek(1)))) {
            number();
        } else if (is_word(letter)) {
            word();
        } else if (letter == '"' || letter == '\'') {
            rest_.starts_with(kHeredoc) ? heredoc() : string();
        } else if (rest_.starts_with("//")) {
            skip(rest_.find('\n'));
        } else if (rest_.starts_with("/*")) {
            block_comment();
        } else if (letter == '#' && is_line_start_) {
            directive(skip(rest_.find('\n')).substr(1));
        } else {
            symbol();
        }
    }

    void number() {
        const bool is_hexadecimal = peek(1) == 'x' || peek(1) == 'X';
        const auto is_exponent_sign = [&](std::size_t at) {
            return (peek(at) == '+' || peek(at) == '-') && (peek(at - 1) == 'e' || peek(at - 1) == 'E');
        };
        std::size_t size = 1;
        while (is_word(peek(size)) || peek(size) == '.' || (!is_hexadecimal && is_exponent_sign(size))) ++size;
        emit(Token::Kind::Number, size);
    }

    void word() {
        std::size_t size = 1;
        while (is_word(peek(size)) && !rest_.substr(size).starts_with(kNoBreakSpace)) ++size;
        const std::string_view text = rest_.substr(0, size);
        if (text.find(kMark) != std::string_view::npos) reject(fmt::format("a name cannot contain \"{}\"", kMark));
        emit(kind_of_word(text), size);
    }

    void string() {
        std::size_t size = 1;
        while (size < rest_.size() && peek(size) != rest_.front() && peek(size) != '\n')
            size += peek(size) == '\\' && peek(size + 1) != '\n' ? 2 : 1;
        const bool is_closed = peek(size) == rest_.front();
        if (!is_closed) reject("this string is not closed before the end of its line");
        emit(Token::Kind::String, is_closed ? size + 1 : size);
    }

    void heredoc() {
        const std::size_t close = rest_.find(kHeredoc, kHeredoc.size());
        if (close == std::string_view::npos) reject("this string is never closed");
        const std::string_view text =
            close == std::string_view::npos ? rest_ : rest_.substr(0, close + kHeredoc.size());
        emit(Token::Kind::String, text.size());
        count_lines(text);
    }

    void block_comment() {
        const std::size_t close = rest_.find("*/", 2);
        if (close == std::string_view::npos) reject("this comment is never closed");
        count_lines(skip(close == std::string_view::npos ? close : close + 2));
    }

    void symbol() {
        const char letter = rest_.front();
        if (kLoneSymbols.find(letter) != std::string_view::npos) return emit(Token::Kind::Symbol, 1);
        if (rest_.starts_with("!is") && !is_word(peek(3))) return emit(Token::Kind::Symbol, 3);
        for (const std::string_view symbol : kLongSymbols)
            if (symbol.front() == letter && rest_.starts_with(symbol)) return emit(Token::Kind::Symbol, symbol.size());
        if (kOtherSymbols.find(letter) != std::string_view::npos) return emit(Token::Kind::Symbol, 1);
        reject(letter > ' ' && letter <= '~' ? fmt::format("unexpected character \"{}\"", letter)
                                             : fmt::format("unexpected character with the code {}", int{letter}));
        skip(1);
    }

    void directive(std::string_view text) {
        text = trim(text.substr(0, std::min(text.find("//"), text.find("/*"))));
        const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_word));
        const std::string_view argument = trim(text.substr(name.size()));
        if (name == "if") return conditions_.push_back({line_, is_selected(), evaluate(argument)});
        if (name == "include") return report(line_, "there is no #include: all files of a project are one module");
        if (name != "else" && name != "endif")
            return report(line_, fmt::format("unknown directive #{}; there are #if, #else and #endif", name));
        if (conditions_.empty()) return report(line_, fmt::format("this #{} has no #if", name));
        if (!argument.empty()) report(line_, fmt::format("nothing may follow #{}", name));
        if (name == "endif") return conditions_.pop_back();

        Condition& open = conditions_.back();
        if (open.has_else) report(line_, fmt::format("the #if of line {} already has an #else", open.line));
        open.holds = !open.holds && !open.has_else;
        open.has_else = true;
    }

    bool evaluate(std::string_view condition) {
        const bool is_negated = condition.starts_with('!');
        const std::string_view name = trim(condition.substr(is_negated ? 1 : 0));
        if (name == "SERVER" || name == "CLIENT") return ((name == "SERVER") == (side_ == Side::Server)) != is_negated;
        report(line_, fmt::format("#if takes SERVER, CLIENT, !SERVER or !CLIENT, not \"{}\"", condition));
        return false;
    }

    const SourceFile& file_;
    Side side_;
    Diagnostics& problems_;
    std::string_view rest_;
    int line_ = 1;
    bool is_spaced_ = false;
    bool is_line_start_ = true;
    std::vector<Condition> conditions_;
    std::vector<Token> tokens_;
};

} // namespace

std::vector<Token> lex(const SourceFile& file, Side side, Diagnostics& problems) {
    return Lexer(file, side, problems).run();
}

} // namespace tutti::as
