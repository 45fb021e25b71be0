// Conditions, which are where locals are narrowed.
#include "dialect/code_pass.h"

namespace tutti::as {
namespace {

bool is_and(std::string_view symbol) { return symbol == "&&" || symbol == "and"; }
bool is_or(std::string_view symbol) { return symbol == "||" || symbol == "or"; }
bool is_equal(std::string_view symbol) { return symbol == "==" || symbol == "is"; }
bool is_unequal(std::string_view symbol) { return symbol == "!=" || symbol == "!is"; }

bool has_identity(const Operand& operand) {
    return (operand.type.is_handle() && !operand.type.is_container()) || operand.functions;
}

bool compares_identity(const Operand& left, const Operand& right) {
    if (left.type.is(Sort::Null) || right.type.is(Sort::Null)) return true;
    const auto may_have_identity = [](const Operand& operand) { return has_identity(operand) || !operand.type.def; };
    return (has_identity(left) && may_have_identity(right)) || (has_identity(right) && may_have_identity(left));
}

const Variable* local_tested_for_null(const Operand& left, const Operand& right) {
    if (!left.type.is(Sort::Null) && !right.type.is(Sort::Null)) return nullptr;
    const Variable* const variable = left.type.is(Sort::Null) ? right.variable : left.variable;
    return variable && variable->place == Variable::Place::Local && variable->type.nullable ? variable : nullptr;
}

Type common_type(const Type& left, const Type& right) {
    Type common = left;
    if (!left.def || left.is(Sort::Null) || (right.def && left.def->is_a(*right.def)) ||
        (left.is(Sort::Integer) && right.is(Sort::Real)))
        common = right;
    if (common.is(Sort::Null) && !(left.def && right.def)) return {};
    common.nullable = common.is_handle() && (left.may_be_null() || right.may_be_null());
    common.is_const = left.is_const || right.is_const;
    return common;
}

} // namespace

bool CodePass::is_logical(const Expr& expr) {
    if (expr.form == Expr::Form::Prefix) return expr.token->text == "!" || expr.token->text == "not";
    if (expr.form != Expr::Form::Chain) return false;
    const std::string_view symbol = expr.token->text;
    return is_and(symbol) || is_or(symbol) || is_equal(symbol) || is_unequal(symbol) || symbol == "^^" ||
           symbol == "xor";
}

Branches CodePass::condition(const Expr& expr) {
    if (expr.form == Expr::Form::Group) return condition(expr.operands[0]);
    if (!is_logical(expr)) {
        read(expr);
        Branches branches{flow_, flow_};
        if (expr.form == Expr::Form::Omitted || (expr.form == Expr::Form::Literal && expr.token->text == "true"))
            branches.if_false.leave();
        return branches;
    }
    if (expr.form == Expr::Form::Prefix) {
        Branches inner = condition(expr.operands[0]);
        return {std::move(inner.if_false), std::move(inner.if_true)};
    }
    return is_and(expr.token->text) || is_or(expr.token->text) ? logical_chain(expr) : equality_chain(expr);
}

Branches CodePass::logical_chain(const Expr& expr) {
    const bool needs_all = is_and(expr.token->text);
    Flow cut_short = Flow::unreachable();
    for (const Expr& operand : expr.operands) {
        Branches branches = condition(operand);
        cut_short.join(needs_all ? branches.if_false : branches.if_true);
        flow_ = std::move(needs_all ? branches.if_true : branches.if_false);
    }
    return needs_all ? Branches{flow_, std::move(cut_short)} : Branches{std::move(cut_short), flow_};
}

Branches CodePass::equality_chain(const Expr& expr) {
    Operand left = read(expr.operands[0]);
    Branches branches;
    for (const Expr& next : std::span(expr.operands).subspan(1)) {
        const Operand right = visit(next);
        deliver(right, {{right.pending ? left.type.def : nullptr}});
        const std::string_view symbol = next.lead->text;
        branches = {flow_, flow_};
        if (is_equal(symbol) || is_unequal(symbol)) {
            if (compares_identity(left, right)) source_.replace(next.lead, is_equal(symbol) ? "is" : "!is");
            if (const Variable* const local = local_tested_for_null(left, right))
                (is_equal(symbol) ? branches.if_false : branches.if_true).narrow(local->slot);
        }
        left = {&expr, program_.builtin("bool")};
    }
    return branches;
}

Operand CodePass::ternary(const Expr& expr, const Type& hint) {
    Branches branches = condition(expr.operands[0]);
    flow_ = std::move(branches.if_true);
    const Operand first = visit(expr.operands[1], hint);
    Flow after_first = std::exchange(flow_, std::move(branches.if_false));
    const Operand second = visit(expr.operands[2], hint);

    Type type = common_type(first.type, second.type);
    if (!type.def && (first.pending || second.pending)) type = {hint.def};
    const Destination either{{type.def, /*nullable=*/true}};
    deliver(second, either);
    std::swap(flow_, after_first);
    deliver(first, either);
    flow_.join(after_first);
    return {.expr = &expr, .type = type};
}

} // namespace tutti::as
