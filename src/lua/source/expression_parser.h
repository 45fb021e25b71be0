// The half of the parser that reads expressions. The half that reads statements derives from it.
#pragma once

#include "source/scopes.h"
#include "source/token_cursor.h"

namespace tutti::lua::source {

class ExpressionParser {
protected:
    explicit ExpressionParser(Chunk& chunk) : chunk_(chunk), in_(chunk.lexed.tokens), scopes_(chunk) {}
    ~ExpressionParser() = default;

    /// Reads up to the end of the block.
    virtual Block statements() = 0;

    std::vector<Expr*> expressions();
    /// Stops at an operator that holds its left operand no more tightly than `power`.
    Expr* expression(int power = 0);
    Expr* suffixed();
    Expr* name();
    /// Reads the name after a `.` or `:`.
    Expr* named_field(Expr* object);
    /// Reads from the parameters to the `end`.
    Expr* function_body(TokenIndex keyword, bool is_method);

    std::string_view variable_name();
    void activate(Variable& variable);
    void descend();
    void ascend();

    Chunk& chunk_;
    TokenCursor in_;
    Scopes scopes_;
    const Stat* stat_ = nullptr; ///< The innermost one that is being read.

private:
    /// Adds an expression that ends at the token just taken.
    Expr* add(ExprKind kind, TokenIndex first, Expr* left = nullptr, Expr* right = nullptr);
    Expr* add_operation(ExprKind kind, TokenIndex mark, Expr* left, Expr* right);
    Expr* literal(ExprKind kind);
    Expr* operand();
    Expr* primary();
    Expr* call(Expr* callee, std::string_view method);
    Expr* table();
    TableField table_field();
    void parameters(Function& function);

    int nesting_ = 0;
};

} // namespace tutti::lua::source
