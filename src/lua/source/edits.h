// Changes to a source, made token by token. What lies between tokens is always kept, and nothing put in has a line
// break, so no edit can move a line.
#pragma once

#include "source/ast.h"

#include <unordered_map>

namespace tutti::lua::source {

class Edits {
public:
    explicit Edits(const LexedSource& lexed) : lexed_(lexed) {}

    /// The last replacement of a token stands.
    void replace(TokenIndex token, std::string text) { replacements_[token] = std::move(text); }
    void erase(TokenIndex token) { replace(token, " "); }
    /// Erases the tokens from `begin` up to, but not including, `end`.
    void erase(TokenIndex begin, TokenIndex end);

    /// Wraps nest by the tokens they span, whatever the order of the calls. Of two alike, the later goes outside.
    void wrap(TokenIndex first, TokenIndex last, std::string open, std::string close);
    void wrap(const Expr& expr, std::string open, std::string close);
    /// Turns `expr` into `function(expr)`.
    void pass_to(const std::string& function, const Expr& expr) { wrap(expr, function + "(", ")"); }

    /// Moves a token up to the line of the one before it.
    void pull_up(TokenIndex token) { pulled_up_.insert(token); }

    std::string apply() const;

private:
    struct Wrap {
        TokenIndex first;
        TokenIndex last;
        std::string open;
        std::string close;
    };

    const LexedSource& lexed_;
    std::unordered_map<TokenIndex, std::string> replacements_;
    std::unordered_set<TokenIndex> pulled_up_;
    std::deque<Wrap> wraps_;
};

} // namespace tutti::lua::source
