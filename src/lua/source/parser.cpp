// Recursive descent over the grammar of the Lua 5.4 manual, with the messages of Lua's own parser.
#include "source/parser.h"

#include "source/expression_parser.h"

#include <algorithm>
#include <utility>

namespace tutti::lua::source {
namespace {

bool ends_block(const Token& token) {
    return token.kind == TokenKind::End || token.is("end") || token.is("else") || token.is("elseif") ||
           token.is("until");
}

class Parser final : ExpressionParser {
public:
    explicit Parser(Chunk& chunk) : ExpressionParser(chunk) {}

    void file() {
        Function& function = scopes_.open_function();
        function.is_vararg = true;
        function.body = statements();
        if (in_.peek().kind != TokenKind::End) in_.fail("<eof> expected");
        scopes_.close_function();
        scopes_.finish();
    }

private:
    bool accept_semicolon() {
        if (!in_.accept(";")) return false;
        chunk_.inert_tokens.push_back(in_.previous());
        return true;
    }

    Block statements() override {
        descend();
        Block list;
        while (!ends_block(in_.peek())) {
            if (accept_semicolon()) continue;
            list.push_back(statement());
            if (list.back()->kind != StatKind::Return) continue;
            accept_semicolon();
            break;
        }
        ascend();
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
            if (in_.accept("<")) attribute(stat);
        } while (in_.accept(","));
        if (in_.accept("=")) stat.values = expressions();
        for (std::size_t i = 0; i < stat.variables.size(); ++i) {
            activate(*stat.variables[i]);
            if (value_at(stat.values, i)) assign(*stat.variables[i], stat, i);
        }
        return StatKind::Local;
    }

    void attribute(const Stat& stat) {
        Variable& variable = *stat.variables.back();
        const TokenIndex first = in_.previous();
        const int line = in_.peek().line;
        const std::string_view word = in_.expect_name();
        in_.expect(">");
        if (word != "const" && word != "close") throw SourceError(line, fmt::format("unknown attribute '{}'", word));
        if (word == "close" && std::ranges::any_of(stat.variables, &Variable::is_closed))
            throw SourceError(line, "multiple to-be-closed variables in local list");
        variable.is_const = true;
        variable.is_closed = word == "close";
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
