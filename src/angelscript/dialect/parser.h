// Recursive descent over AngelScript's grammar, with attributes and the types `T?` and `K=>V` added.
#pragma once

#include "dialect/syntax.h"

#include <algorithm>
#include <utility>

namespace tutti::as {

class Parser {
public:
    explicit Parser(Source& source) : source_(source), next_(source.tokens().data()) {}

    std::vector<Declaration> file();

private:
    static constexpr int kDeepestNesting = 200;
    /// The compiler recurses for each `else if`, so there has to be some limit.
    static constexpr std::size_t kMostBranches = 2000;

    /// Thrown once the problem has been reported, and caught where parsing can go on.
    struct SyntaxError {};

    /// Gives back the levels that `descend` took while it lived, and measures `deepest_` afresh meanwhile.
    class Nesting {
    public:
        explicit Nesting(Parser& parser)
            : parser_(parser), depth_(parser.depth_), deepest_(std::exchange(parser.deepest_, parser.depth_)) {}
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() {
            parser_.depth_ = depth_;
            parser_.deepest_ = std::max(parser_.deepest_, deepest_);
        }

    private:
        Parser& parser_;
        int depth_;
        int deepest_;
    };

    // parser.cpp
    bool at(std::string_view text) const { return next_->text == text; }
    bool at(Token::Kind kind) const { return next_->kind == kind; }
    const Token* previous() const { return next_ - 1; }
    bool accept(std::string_view text) { return at(text) && next_++ != nullptr; }
    const Token* expect(std::string_view text);
    const Token* expect_name();
    [[noreturn]] void fail_expecting(std::string_view what);
    [[noreturn]] void fail(const Token* at, std::string_view message);
    void descend() { reach(++depth_); }
    void reach(int depth);
    void skip_past_error(const Token* start);
    /// The token after the bracket that closes this one.
    static const Token* after_brackets(const Token* open);

    // parse_types.cpp
    /// The token after the type that starts here, or null if none does.
    static const Token* after_type(const Token* token);
    bool at_variables() const;
    bool at_type_in_expression() const;
    Range qualified_name();
    TypeSyntax type();
    TypeSyntax suffixed_type();

    // parse_declarations.cpp
    std::vector<Declaration> declarations(const Token* class_name);
    Declaration declaration(const Token* class_name);
    Attribute attribute();
    void skip_modifiers();
    void name_space(Declaration& declared);
    void class_body(Declaration& declared);
    void enumeration(Declaration& declared);
    void typed_declaration(Declaration& declared, bool is_member);
    bool at_parameters(bool is_member) const;
    void accessors(Declaration& property);
    void parameters(FunctionSyntax& function);
    void function_tail(FunctionSyntax& function);
    std::vector<Declarator> declarators();

    // parse_statements.cpp
    Stmt block();
    void statement_into(std::vector<Stmt>& body);
    Stmt statement();
    void simple_statement(Stmt& stmt);
    void if_statement(Stmt& stmt);
    void for_statement(Stmt& stmt);
    void switch_statement(Stmt& stmt);
    Expr parenthesized();

    // parse_expressions.cpp
    Expr start(Expr::Form form) const;
    Expr around(Expr inner, Expr::Form form) const;
    Expr finish(Expr&& expr) const;
    const Token* take_operator();
    Expr expression();
    Expr ternary();
    Expr binary(int lowest_precedence);
    Expr unary();
    Expr postfix(Expr expr);
    Expr primary();
    Expr typed_value();
    Expr list(Expr expr);
    Expr lambda();
    void arguments(Expr& call, std::string_view close);

    Source& source_;
    const Token* next_;
    int depth_ = 0;
    int deepest_ = 0;
    int errors_ = 0;
    int last_error_line_ = 0;
};

} // namespace tutti::as
