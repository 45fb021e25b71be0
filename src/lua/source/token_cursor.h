// The parser's place among the tokens, and the errors that quote it.
#pragma once

#include "source/lexer.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti::lua::source {

class TokenCursor {
public:
    explicit TokenCursor(const std::vector<Token>& tokens) : tokens_(tokens) {}

    TokenIndex position() const { return at_; }
    TokenIndex previous() const { return at_ - 1; }
    const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
    const Token& take() { return tokens_[at_++]; }

    bool accept(std::string_view reserved) {
        if (!peek().is(reserved)) return false;
        ++at_;
        return true;
    }

    void expect(std::string_view reserved) {
        if (!accept(reserved)) fail(fmt::format("'{}' expected", reserved));
    }

    void expect_closing(std::string_view reserved, TokenIndex opener) {
        const Token& opening = tokens_[opener];
        if (opening.line == peek().line) return expect(reserved);
        if (!accept(reserved))
            fail(fmt::format("'{}' expected (to close '{}' at line {})", reserved, opening.text, opening.line));
    }

    std::string_view expect_name() {
        if (peek().kind != TokenKind::Name) fail("<name> expected");
        return take().text;
    }

    [[noreturn]] void fail(std::string_view problem) const {
        const Token& token = peek();
        if (token.kind == TokenKind::End) throw SourceError(token.line, fmt::format("{} near <eof>", problem));
        const std::string_view first_line = token.text.substr(0, token.text.find_first_of("\r\n"));
        throw SourceError(token.line, fmt::format("{} near '{}'", problem, first_line));
    }

private:
    const std::vector<Token>& tokens_;
    TokenIndex at_ = 0;
};

} // namespace tutti::lua::source
