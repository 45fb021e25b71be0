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

TypeDef* nearest_common_ancestor(TypeDef& left, const TypeDef& right) {
    if (right.is_a(left)) return &left;
    const auto found = std::ranges::find_if(left.ancestors, [&](const TypeDef* base) { return right.is_a(*base); });
    return found == left.ancestors.end() ? nullptr : *found;
}

TypeDef* common_type(const Operand& left, const Operand& right, const Type& hint) {
    const auto own = [](const Operand& arm) { return arm.type.is(Sort::Null) ? nullptr : arm.type.def; };
    if (!own(left) && !own(right)) {
        if (left.type.def && right.type.def) return left.type.def;
        return left.pending || right.pending || left.functions || right.functions ? hint.def : nullptr;
    }
    if (!own(left) || !own(right)) return own(left) ? own(left) : own(right);
    if (left.type.is(Sort::Integer) && right.type.is(Sort::Real)) return right.type.def;
    if (own(left) != own(right) && hint.def && own(left)->is_a(*hint.def) && own(right)->is_a(*hint.def))
        return hint.def;
    TypeDef* const ancestor = nearest_common_ancestor(*own(left), *own(right));
    return ancestor ? ancestor : own(left);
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
        keep_across(left, next);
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
    Operand choice{&expr};
    flow_ = std::move(branches.if_true);
    choice.items.push_back(visit(expr.operands[1], hint));
    const Flow after_first = std::exchange(flow_, std::move(branches.if_false));
    choice.items.push_back(visit(expr.operands[2], hint));
    flow_.join(after_first);

    Type& type = choice.type;
    type.def = common_type(choice.items[0], choice.items[1], hint);
    for (const Operand& arm : choice.items) {
        type.nullable = type.nullable || (type.is_handle() && arm.type.may_be_null());
        type.is_const = type.is_const || arm.type.is_const;
    }
    for (const Operand& arm : choice.items) {
        deliver(arm, {{type.def, /*nullable=*/true}});
        // The compiler looks for no common base, and does not take a new object or `this` for a handle.
        const bool is_in_place = (arm.variable || arm.element) && arm.type.def == type.def;
        if (!type.is_handle() || is_in_place || arm.type.is(Sort::Null)) continue;
        if (arm.type.def && arm.type.def->is_a(*type.def) && !arm.functions)
            source_.wrap(*arm.expr, fmt::format("cast<{}>(", lowered(type)), ")");
        else
            copy(*arm.expr, type);
    }
    return choice;
}

} // namespace tutti::as
