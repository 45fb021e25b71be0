// Recursive descent over the grammar of the Lua 5.4 manual, with the messages of Lua's own parser.
#include "source/parser.h"

#include "source/scopes.h"
#include "source/token_cursor.h"

#include <array>
#include <utility>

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

bool ends_block(const Token& token) {
    return token.kind == TokenKind::End || token.is("end") || token.is("else") || token.is("elseif") ||
           token.is("until");
}

class Parser {
public:
    explicit Parser(Chunk& chunk) : chunk_(chunk), in_(chunk.lexed.tokens), scopes_(chunk) {}

    void file() {
        Function& function = scopes_.open_function();
        function.is_vararg = true;
        function.body = statements();
        if (in_.peek().kind != TokenKind::End) in_.fail("<eof> expected");
        scopes_.close_function();
        scopes_.finish();
    }

private:
    void descend() {
        if (++nesting_ > kMaxNesting) in_.fail(fmt::format("too many nested levels (limit is {})", kMaxNesting));
        chunk_.peak_nesting = std::max(chunk_.peak_nesting, nesting_);
    }

    bool accept_semicolon() {
        if (!in_.accept(";")) return false;
        chunk_.inert_tokens.push_back(in_.previous());
        return true;
    }

    Block statements() {
        descend();
        Block list;
        while (!ends_block(in_.peek())) {
            if (accept_semicolon()) continue;
            list.push_back(statement());
            if (list.back()->kind != StatKind::Return) continue;
            accept_semicolon();
            break;
        }
        --nesting_;
        return list;
    }

    Block block(bool is_loop = false) {
        scopes_.open_block(is_loop);
        Block list = statements();
        scopes_.close_block();
        return list;
    }

    Stat* statement() {
        Stat& stat = chunk_.stats.emplace_back();
        stat.in_loop = scopes_.in_loop();
        stat.is_nested = scopes_.is_nested();
        stat.first = in_.position();
        stat.scope = &scopes_.function();
        const Stat* outer = std::exchange(stat_, &stat);
        stat.kind = statement_of_any_kind(stat);
        stat.last = in_.previous();
        stat_ = outer;
        return &stat;
    }

    StatKind statement_of_any_kind(Stat& stat) {
        if (in_.accept("local")) return in_.accept("function") ? local_function(stat) : local_variables(stat);
        if (in_.accept("function")) return function_statement(stat);
        if (in_.accept("if")) return if_statement(stat);
        if (in_.accept("for")) return for_loop(stat);
        if (in_.accept("while")) return while_loop(stat);
        if (in_.accept("repeat")) return repeat_loop(stat);
        if (in_.accept("do")) return do_block(stat);
        if (in_.accept("return")) return return_statement(stat);
        if (in_.peek().is("break")) return break_statement();
        if (in_.accept("goto")) return goto_statement(stat);
        if (in_.accept("::")) return label(stat);
        return call_or_assignment(stat);
    }

    std::string_view variable_name() {
        if (in_.peek().text == "_ENV") throw SourceError(in_.peek().line, "_ENV is not supported; use a table");
        return in_.expect_name();
    }

    void activate(Variable& variable) { scopes_.activate(variable, chunk_.token(in_.previous()).line); }

    /// Records that the statement gives its value number `position` to the variable.
    static void assign(Variable& variable, const Stat& stat, std::size_t position) {
        Expr* value = position < stat.values.size() ? stat.values[position] : nullptr;
        variable.assignments.push_back({&stat, value});
        if (value) value->held_by = &variable;
    }

    void bind_targets(const Stat& stat) {
        for (std::size_t i = 0; i < stat.targets.size(); ++i) {
            Expr& target = *stat.targets[i];
            target.is_target = true;
            if (target.variable && target.variable->is_const) {
                throw SourceError(chunk_.token(target.first).line,
                                  fmt::format("attempt to assign to const variable '{}'", target.variable->name));
            }
            if (target.variable) {
                assign(*target.variable, stat, i);
            } else if (i < stat.values.size()) {
                stat.values[i]->stored_at = &target;
            }
        }
    }

    StatKind local_variables(Stat& stat) {
        do {
            stat.variables.push_back(&scopes_.declare(variable_name(), VariableKind::Local));
            if (in_.accept("<")) attribute(*stat.variables.back());
        } while (in_.accept(","));
        if (in_.accept("=")) stat.values = expressions();
        for (std::size_t i = 0; i < stat.variables.size(); ++i) {
            activate(*stat.variables[i]);
            if (value_at(stat.values, i)) assign(*stat.variables[i], stat, i);
        }
        return StatKind::Local;
    }

    void attribute(Variable& variable) {
        const TokenIndex first = in_.previous();
        const int line = in_.peek().line;
        const std::string_view word = in_.expect_name();
        in_.expect(">");
        if (word == "close") throw SourceError(line, "<close> variables are not supported; clean up with pcall");
        if (word != "const") throw SourceError(line, fmt::format("unknown attribute '{}'", word));
        variable.is_const = true;
        for (TokenIndex token = first; token < in_.position(); ++token) chunk_.inert_tokens.push_back(token);
    }

    StatKind local_function(Stat& stat) {
        const TokenIndex keyword = in_.previous();
        Variable& variable = scopes_.declare(variable_name(), VariableKind::Local);
        activate(variable);
        stat.defines_function = true;
        stat.variables = {&variable};
        stat.values = {function_body(keyword, false)};
        assign(variable, stat, 0);
        return StatKind::Local;
    }

    StatKind function_statement(Stat& stat) {
        Expr* target = name();
        while (in_.accept(".")) target = named_field(target);
        const bool is_method = in_.accept(":");
        if (is_method) target = named_field(target);
        stat.defines_function = true;
        stat.targets = {target};
        stat.values = {function_body(stat.first, is_method)};
        bind_targets(stat);
        return StatKind::Assign;
    }

    StatKind call_or_assignment(Stat& stat) {
        Expr* head = suffixed();
        if (!in_.peek().is("=") && !in_.peek().is(",")) {
            if (!head->is(ExprKind::Call)) in_.fail("syntax error");
            stat.values = {head};
            return StatKind::Call;
        }
        for (Expr* target = head; target; target = in_.accept(",") ? suffixed() : nullptr) {
            if (!target->is(ExprKind::Name) && !target->is(ExprKind::Index)) in_.fail("syntax error");
            stat.targets.push_back(target);
        }
        in_.expect("=");
        stat.values = expressions();
        bind_targets(stat);
        return StatKind::Assign;
    }

    StatKind if_statement(Stat& stat) {
        do {
            stat.values.push_back(expression());
            in_.expect("then");
            stat.blocks.push_back(block());
        } while (in_.accept("elseif"));
        if (in_.accept("else")) stat.blocks.push_back(block());
        in_.expect_closing("end", stat.first);
        return StatKind::If;
    }

    StatKind for_loop(Stat& stat) {
        do {
            stat.variables.push_back(&scopes_.declare(variable_name(), VariableKind::LoopVariable));
        } while (in_.accept(","));
        const bool is_numeric = stat.variables.size() == 1 && in_.accept("=");
        if (is_numeric) {
            stat.values.push_back(expression());
            in_.expect(",");
            stat.values.push_back(expression());
            if (in_.accept(",")) stat.values.push_back(expression());
        } else {
            if (!in_.accept("in")) in_.fail(stat.variables.size() == 1 ? "'=' or 'in' expected" : "'in' expected");
            stat.values = expressions();
        }
        in_.expect("do");

        constexpr int kHiddenLocals = 3; // They count towards the limit on locals.
        scopes_.open_block(true);
        for (int i = 0; i < kHiddenLocals; ++i) activate(scopes_.declare("(for state)", VariableKind::LoopVariable));
        for (Variable* variable : stat.variables) activate(*variable);
        stat.blocks.push_back(statements());
        scopes_.close_block();
        in_.expect_closing("end", stat.first);
        return is_numeric ? StatKind::NumericFor : StatKind::GenericFor;
    }

    StatKind while_loop(Stat& stat) {
        stat.in_loop = true;
        stat.values = {expression()};
        in_.expect("do");
        stat.blocks.push_back(block(true));
        in_.expect_closing("end", stat.first);
        return StatKind::While;
    }

    StatKind repeat_loop(Stat& stat) {
        stat.in_loop = true;
        scopes_.open_block(true);
        stat.blocks.push_back(statements());
        in_.expect_closing("until", stat.first);
        stat.values = {expression()};
        scopes_.close_block();
        return StatKind::Repeat;
    }

    StatKind do_block(Stat& stat) {
        stat.blocks.push_back(block());
        in_.expect_closing("end", stat.first);
        return StatKind::Do;
    }

    StatKind return_statement(Stat& stat) {
        if (!ends_block(in_.peek()) && !in_.peek().is(";")) stat.values = expressions();
        return StatKind::Return;
    }

    StatKind break_statement() {
        const int line = in_.take().line;
        if (!scopes_.in_loop()) throw SourceError(line, fmt::format("break outside a loop at line {}", line));
        return StatKind::Break;
    }

    StatKind goto_statement(Stat& stat) {
        stat.label = in_.expect_name();
        scopes_.add_goto(stat.label, chunk_.token(stat.first).line);
        return StatKind::Goto;
    }

    StatKind label(Stat& stat) {
        stat.label = in_.expect_name();
        in_.expect("::");
        // Locals end before a label that only empty statements follow. They last through an `until`, though.
        after_labels_ = std::max(after_labels_, in_.position());
        const auto next = [&]() -> const Token& { return in_.peek(after_labels_ - in_.position()); };
        while (next().is(";") || next().is("::")) after_labels_ += next().is(";") ? 1 : 3;
        scopes_.add_label(stat.label, chunk_.token(stat.first).line, ends_block(next()) && !next().is("until"));
        return StatKind::Label;
    }

    /// Adds an expression that ends at the token just taken.
    Expr* add(ExprKind kind, TokenIndex first, Expr* left = nullptr, Expr* right = nullptr) {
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

    Expr* add_operation(ExprKind kind, TokenIndex mark, Expr* left, Expr* right) {
        Expr* expr = add(kind, std::min(mark, left->first), left, right);
        expr->mark = mark;
        expr->text = chunk_.token(mark).text;
        return expr;
    }

    Expr* literal(ExprKind kind) {
        const std::string_view value = in_.take().value;
        Expr* expr = add(kind, in_.previous());
        expr->text = value;
        return expr;
    }

    Expr* name() {
        Variable& variable = scopes_.find(variable_name());
        Expr* expr = add(ExprKind::Name, in_.previous());
        expr->variable = &variable;
        return expr;
    }

    Expr* named_field(Expr* object) {
        const TokenIndex dot = in_.previous();
        if (in_.peek().kind != TokenKind::Name) in_.fail("<name> expected");
        return add_operation(ExprKind::Index, dot, object, literal(ExprKind::String));
    }

    std::vector<Expr*> expressions() {
        std::vector<Expr*> list{expression()};
        while (in_.accept(",")) list.push_back(expression());
        return list;
    }

    Expr* expression(int power = 0) {
        descend();
        const TokenIndex first = in_.position();
        const bool is_unary = in_.accept("not") || in_.accept("-") || in_.accept("#") || in_.accept("~");
        Expr* left = is_unary ? add_operation(ExprKind::Unary, first, expression(kUnaryPower), nullptr) : operand();
        for (Operator next = binary_operator(in_.peek()); next.left_power > power; next = binary_operator(in_.peek())) {
            const TokenIndex mark = in_.position();
            in_.take();
            left = add_operation(ExprKind::Binary, mark, left, expression(next.right_power));
        }
        --nesting_;
        return left;
    }

    Expr* operand() {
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

    Expr* primary() {
        if (in_.peek().kind == TokenKind::Name) return name();
        if (!in_.accept("(")) in_.fail("unexpected symbol");
        const TokenIndex first = in_.previous();
        Expr* inner = expression();
        in_.expect_closing(")", first);
        return add(ExprKind::Paren, first, inner);
    }

    Expr* suffixed() {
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

    Expr* call(Expr* callee, std::string_view method) {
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

    Expr* table() {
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

    TableField table_field() {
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

    Expr* function_body(TokenIndex keyword, bool is_method) {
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

    void parameters(Function& function) {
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

    Chunk& chunk_;
    TokenCursor in_;
    Scopes scopes_;
    const Stat* stat_ = nullptr;
    int nesting_ = 0;
    TokenIndex after_labels_ = 0; ///< Remembered so that a run of labels is scanned once.
};

} // namespace

std::unique_ptr<const Chunk> parse(std::string_view source) {
    auto chunk = std::make_unique<Chunk>();
    chunk->lexed = lex(source);
    Parser(*chunk).file();
    return chunk;
}

} // namespace tutti::lua::source
