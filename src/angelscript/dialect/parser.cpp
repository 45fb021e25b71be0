#include "dialect/parser.h"

namespace tutti::as {
namespace {

bool opens(const Token& token) { return token.text == "(" || token.text == "[" || token.text == "{"; }
bool closes(const Token& token) { return token.text == ")" || token.text == "]" || token.text == "}"; }

} // namespace

std::vector<Declaration> parse(Source& source) { return Parser(source).file(); }

std::vector<Declaration> Parser::file() {
    std::vector<Declaration> all = declarations(nullptr);
    while (!at(Token::Kind::End)) {
        if (errors_++ == 0) source_.report(next_, "this \"}}\" closes nothing");
        ++next_;
        std::ranges::move(declarations(nullptr), std::back_inserter(all));
    }
    return all;
}

const Token* Parser::expect(std::string_view text) {
    if (!at(text)) fail_expecting(fmt::format("\"{}\"", text));
    return next_++;
}

const Token* Parser::expect_name() {
    if (!at(Token::Kind::Name)) fail_expecting("a name");
    return next_++;
}

void Parser::fail_expecting(std::string_view what) {
    if (at(Token::Kind::End)) fail(next_, fmt::format("expected {} before the end of the file", what));
    // A forgotten semicolon is missing from the line before the token that shows it.
    if (what == "\";\"") fail(previous(), fmt::format("expected \";\" after \"{}\"", quote({previous(), previous()})));
    fail(next_, fmt::format("expected {}, not \"{}\"", what, quote({next_, next_})));
}

void Parser::fail(const Token* at, std::string_view message) {
    if (std::exchange(last_error_line_, at->line) != at->line) source_.report(at, "{}", message);
    ++errors_;
    throw SyntaxError();
}

void Parser::reach(int depth) {
    deepest_ = std::max(deepest_, depth);
    if (depth > kDeepestNesting) fail(next_, fmt::format("code may nest at most {} deep", kDeepestNesting));
}

// Goes to the end of the statement or declaration that began at `start`. Only braces are trusted to be balanced.
void Parser::skip_past_error(const Token* start) {
    const Token* const error = next_;
    const bool is_for = start->text == "for";
    int braces = 0;
    for (next_ = start; !at(Token::Kind::End); ++next_) {
        if (at("{")) ++braces;
        if (at("}") && braces-- == 0) return;
        if (braces > 0 || next_ < error) continue;
        const bool is_end = at("}") || (at(";") && (!is_for || next_[1].line > start->line));
        const std::string_view following = next_[1].text;
        if (is_end && following != "else" && following != "catch" && following != ")" && following != ",") {
            ++next_;
            return;
        }
    }
}

const Token* Parser::after_brackets(const Token* open) {
    int depth = 0;
    for (const Token* token = open;; ++token) {
        if (token->kind == Token::Kind::End) return token;
        if (opens(*token)) ++depth;
        if (closes(*token) && --depth == 0) return token + 1;
    }
}

} // namespace tutti::as
