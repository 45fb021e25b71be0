#include "source/expression_parser.h"

#include <array>

namespace tutti::lua::source {
namespace {

constexpr int kMaxNesting = 200;
constexpr int kUnaryPower = 12;

/// How tightly a binary operator holds the operand on each side.
struct Operator {
    std::string_view text;
    int left_power = 0;
    int right_power = 0;
};

constexpr auto kOperators = std::to_array<Operator>({
    {"or", 1, 1},  {"and", 2, 2}, {"<", 3, 3},   {">", 3, 3},   {"<=", 3, 3},   {">=", 3, 3},  {"~=", 3, 3},
    {"==", 3, 3},  {"|", 4, 4},   {"~", 5, 5},   {"&", 6, 6},   {"<<", 7, 7},   {">>", 7, 7},  {"..", 9, 8},
    {"+", 10, 10}, {"-", 10, 10}, {"*", 11, 11}, {"/", 11, 11}, {"//", 11, 11}, {"%", 11, 11}, {"^", 14, 13},
});

Operator binary_operator(const Token& token) {
    for (const Operator& candidate : kOperators)
        if (token.is(candidate.text)) return candidate;
    return {};
}

} // namespace

void ExpressionParser::descend() {
    if (++nesting_ > kMaxNesting) in_.fail(fmt::format("too many nested levels (limit is {})", kMaxNesting));
    chunk_.peak_nesting = std::max(chunk_.peak_nesting, nesting_);
}

void ExpressionParser::ascend() { --nesting_; }

std::string_view ExpressionParser::variable_name() {
    if (in_.peek().text == "_ENV") throw SourceError(in_.peek().line, "_ENV is not supported; use a table");
    return in_.expect_name();
}

void ExpressionParser::activate(Variable& variable) { scopes_.activate(variable, chunk_.token(in_.previous()).line); }

Expr* ExpressionParser::add(ExprKind kind, TokenIndex first, Expr* left, Expr* right) {
    Expr& expr = chunk_.exprs.emplace_back();
    expr.kind = kind;
    expr.id = chunk_.exprs.size() - 1;
    expr.first = first;
    expr.last = in_.previous();
    expr.stat = stat_;
    expr.left = left;
    expr.right = right;
    if (left) left->parent = &expr;
    if (right) right->parent = &expr;
    return &expr;
}

Expr* ExpressionParser::add_operation(ExprKind kind, TokenIndex mark, Expr* left, Expr* right) {
    Expr* expr = add(kind, std::min(mark, left->first), left, right);
    expr->mark = mark;
    expr->text = chunk_.token(mark).text;
    return expr;
}

Expr* ExpressionParser::literal(ExprKind kind) {
    const std::string_view value = in_.take().value;
    Expr* expr = add(kind, in_.previous());
    expr->text = value;
    return expr;
}

Expr* ExpressionParser::name() {
    Variable& variable = scopes_.find(variable_name());
    Expr* expr = add(ExprKind::Name, in_.previous());
    expr->variable = &variable;
    return expr;
}

Expr* ExpressionParser::named_field(Expr* object) {
    const TokenIndex dot = in_.previous();
    if (in_.peek().kind != TokenKind::Name) in_.fail("<name> expected");
    return add_operation(ExprKind::Index, dot, object, literal(ExprKind::String));
}

std::vector<Expr*> ExpressionParser::expressions() {
    std::vector<Expr*> list{expression()};
    while (in_.accept(",")) list.push_back(expression());
    return list;
}

Expr* ExpressionParser::expression(int power) {
    descend();
    const TokenIndex first = in_.position();
    const bool is_unary = in_.accept("not") || in_.accept("-") || in_.accept("#") || in_.accept("~");
    Expr* left = is_unary ? add_operation(ExprKind::Unary, first, expression(kUnaryPower), nullptr) : operand();
    for (Operator next = binary_operator(in_.peek()); next.left_power > power; next = binary_operator(in_.peek())) {
        const TokenIndex mark = in_.position();
        in_.take();
        left = add_operation(ExprKind::Binary, mark, left, expression(next.right_power));
    }
    ascend();
    return left;
}

Expr* ExpressionParser::operand() {
    const Token& token = in_.peek();
    if (token.kind == TokenKind::Number) return literal(ExprKind::Number);
    if (token.kind == TokenKind::String) return literal(ExprKind::String);
    if (token.is("nil")) return literal(ExprKind::Nil);
    if (token.is("true") || token.is("false")) return literal(ExprKind::Boolean);
    if (token.is("{")) return table();
    if (in_.accept("function")) return function_body(in_.previous(), false);
    if (!token.is("...")) return suffixed();
    if (!scopes_.function().is_vararg) in_.fail("cannot use '...' outside a vararg function");
    return literal(ExprKind::Vararg);
}

Expr* ExpressionParser::primary() {
    if (in_.peek().kind == TokenKind::Name) return name();
    if (!in_.accept("(")) in_.fail("unexpected symbol");
    const TokenIndex first = in_.previous();
    Expr* inner = expression();
    in_.expect_closing(")", first);
    return add(ExprKind::Paren, first, inner);
}

Expr* ExpressionParser::suffixed() {
    for (Expr* expr = primary();;) {
        const TokenIndex mark = in_.position();
        if (in_.accept(".")) {
            expr = named_field(expr);
        } else if (in_.accept("[")) {
            Expr* key = expression();
            in_.expect("]");
            expr = add_operation(ExprKind::Index, mark, expr, key);
        } else if (in_.accept(":")) {
            expr = call(expr, in_.expect_name());
        } else if (in_.peek().is("(") || in_.peek().is("{") || in_.peek().kind == TokenKind::String) {
            expr = call(expr, {});
        } else {
            return expr;
        }
    }
}

Expr* ExpressionParser::call(Expr* callee, std::string_view method) {
    const TokenIndex mark = in_.position();
    std::vector<Expr*> arguments;
    if (in_.peek().is("{") || in_.peek().kind == TokenKind::String) {
        arguments = {operand()};
    } else {
        if (!in_.accept("(")) in_.fail("function arguments expected");
        if (!in_.peek().is(")")) arguments = expressions();
        in_.expect_closing(")", mark);
    }
    Expr* expr = add_operation(ExprKind::Call, mark, callee, nullptr);
    expr->text = method;
    expr->arguments = std::move(arguments);
    for (Expr* argument : expr->arguments) argument->parent = expr;
    return expr;
}

Expr* ExpressionParser::table() {
    const TokenIndex first = in_.position();
    in_.expect("{");
    std::vector<TableField> fields;
    while (!in_.peek().is("}")) {
        fields.push_back(table_field());
        if (!in_.accept(",") && !in_.accept(";")) break;
    }
    in_.expect_closing("}", first);
    Expr* expr = add(ExprKind::Table, first);
    expr->fields = std::move(fields);
    for (const TableField& field : expr->fields) {
        if (field.key) field.key->parent = expr;
        field.value->parent = expr;
    }
    return expr;
}

TableField ExpressionParser::table_field() {
    TableField field{.first = in_.position()};
    if (in_.peek().kind == TokenKind::Name && in_.peek(1).is("=")) {
        field.key = literal(ExprKind::String);
    } else if (in_.accept("[")) {
        field.key = expression();
        in_.expect("]");
    }
    if (field.key) in_.expect("=");
    field.value = expression();
    return field;
}

Expr* ExpressionParser::function_body(TokenIndex keyword, bool is_method) {
    Function& function = scopes_.open_function();
    function.has_implicit_self = is_method;
    const TokenIndex mark = in_.position();
    parameters(function);
    function.body = statements();
    in_.expect_closing("end", keyword);
    scopes_.close_function();

    Expr* expr = add(ExprKind::Function, keyword);
    expr->mark = mark;
    expr->function = &function;
    function.expr = expr;
    return expr;
}

void ExpressionParser::parameters(Function& function) {
    const auto add_parameter = [&](std::string_view parameter) {
        function.parameters.push_back(&scopes_.declare(parameter, VariableKind::Parameter));
        activate(*function.parameters.back());
    };
    in_.expect("(");
    if (function.has_implicit_self) add_parameter("self");
    if (in_.accept(")")) return;
    do {
        function.is_vararg = in_.accept("...");
        if (!function.is_vararg) add_parameter(variable_name());
    } while (!function.is_vararg && in_.accept(","));
    in_.expect(")");
}

} // namespace tutti::lua::source
