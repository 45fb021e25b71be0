// Writing to variables, properties and elements.
#include "dialect/code_pass.h"

namespace tutti::as {

namespace {

/// What follows `cr.Gold` in `cr.Gold = cr.Gold + 1`, up to the 1.
std::string expand(const Operand& property, std::string_view symbol) {
    return fmt::format("= {}.{} {}", property.expr->first->text, property.expr->last->text, symbol);
}

} // namespace

// For `cr.Gold += n` the compiler takes an extra reference to `cr`. That is saved by writing the assignment out, which
// means the same if `cr` is a local and `n` can neither change it nor be changed by the getter.
bool CodePass::is_plain_property(const Operand& target) const {
    const Expr& expr = *target.expr;
    return target.type.is_number() && target.variable && target.variable->place == Variable::Place::Api &&
           expr.form == Expr::Form::Member && expr.last == expr.first + 2 && find_local(expr.first->text);
}

bool CodePass::is_plain_arithmetic(const Expr& expr) const {
    if (expr.form == Expr::Form::Name) {
        const Variable* const local = expr.first == expr.last ? find_local(expr.token->text) : nullptr;
        return local && local->type.is_number() && !local->is_reference;
    }
    const bool only_combines = expr.form == Expr::Form::Chain || expr.form == Expr::Form::Group ||
                               (expr.form == Expr::Form::Prefix && !is_increment(expr));
    if (!only_combines) return expr.form == Expr::Form::Literal && expr.token->kind == Token::Kind::Number;
    return std::ranges::all_of(expr.operands, [&](const Expr& operand) { return is_plain_arithmetic(operand); });
}

Operand CodePass::assignment(const Expr& expr) {
    const Operand target = visit(expr.operands[0]);
    const Type type = target.variable ? target.variable->type : target.type;
    const Operand value = visit(expr.operands[1], type);
    if (value.expr->form == Expr::Form::Assign && value.type.is(Sort::Void))
        source_.report(value.expr->token, "assigning a property gives no value, so it must be a statement of its own");
    if (const std::optional<Type> result = overloaded_assignment(expr, target, value)) return {&expr, *result};

    if (expr.token->text == "=") {
        store(value, target, type);
    } else {
        dereference(target);
        dereference(value);
        if (is_plain_property(target) && is_plain_arithmetic(*value.expr)) {
            const std::string_view symbol = operator_at(expr.token);
            source_.overwrite({expr.token, value.expr->first - 1}, expand(target, symbol.substr(0, symbol.size() - 1)));
            source_.wrap(*value.expr, "(", ")");
        }
    }
    written(target);

    if (target.variable && target.variable->is_accessor) return {&expr, program_.builtin("void")};
    const bool is_local = target.variable && target.variable->place == Variable::Place::Local;
    const Type result{type.def, type.nullable && value.type.may_be_null(), type.is_const};
    return {&expr, result, is_local ? target.variable : nullptr};
}

// The compiler refuses `+=` and its kind on handles, but not their methods. A plain `=` rebinds, so an overload of
// that serves only for a value that is no handle.
std::optional<Type> CodePass::overloaded_assignment(const Expr& expr, const Operand& target, const Operand& value) {
    std::string_view symbol = operator_at(expr.token);
    symbol.remove_suffix(1);
    const bool is_plain_value = value.type.def && !value.type.is_handle() && !value.type.is(Sort::Null);
    if (!target.type.is_handle() || (symbol.empty() && !is_plain_value)) return std::nullopt;
    const std::string method = (symbol.empty() ? "op" : operator_method(symbol)) + "Assign";
    const Overloads* const methods = methods_of(target.type, method);
    if (!methods) return std::nullopt;

    dereference(target);
    const Type result = invoke(expr, *methods, {&value, 1}, &target);
    source_.overwrite({expr.token, value.expr->first - 1}, fmt::format(".{}(", method));
    source_.append(expr.last, ")");
    return result;
}

void CodePass::store(const Operand& value, const Operand& target, const Type& type) {
    if (target.type.is(Sort::Group) || target.type.is(Sort::Null)) dereference(target);
    deliver(value, {type, "assigned to", value.type.may_be_null() ? quote(*target.expr) : ""});
    if (type.is_handle() && target.expr->first->text != "@") source_.prepend(target.expr->first, "@");

    // The engine stores a copy anyway, but the compiler insists that a setter take the type that its getter gives.
    const bool is_of_api = target.variable && target.variable->place == Variable::Place::Api;
    if (is_of_api && value.type.is_container() && value.type.is_const) source_.wrap(*value.expr, "(", ").copy()");
}

Operand CodePass::increment(const Expr& expr, bool is_discarded) {
    const Operand target = visit(expr.operands[0]);
    dereference(target);
    if (target.type.is_handle()) return {&expr};
    written(target);

    // AngelScript has compound assignment for accessors, but neither `++` nor `--`.
    if (target.variable && target.variable->is_accessor) {
        const std::string_view sign = expr.token->text.substr(1);
        source_.erase(expr.token);
        if (is_discarded)
            source_.append(expr.last,
                           is_plain_property(target) ? expand(target, sign) + " 1" : fmt::format("{}= 1", sign));
        else
            source_.report(expr.token, R"("{}" on the property "{}" must be a statement of its own)", expr.token->text,
                           target.variable->name);
    }
    return {&expr, target.type};
}

void CodePass::written(const Operand& target) {
    for (const Operand& arm : target.items) written(arm);
    mutated(target);
    if (target.is_borrowed && !target.element)
        source_.report(target.expr->last, "\"{}\" only reads; to change an item, use [] instead", quote(*target.expr));
    if (target.copied_from)
        source_.report(target.expr->last, R"(this would change only a copy of the property "{}"; assign all of it)",
                       target.copied_from->name);
    const Variable* const variable = target.variable;
    if (!variable) return;
    if (variable->place == Variable::Place::Field) assigned_fields_.insert(variable);
    if (variable->place == Variable::Place::Local && variable->type.nullable) {
        flow_.widen(variable->slot);
        writes_.push_back(variable->slot);
    }
    if (variable->is_read_only) {
        const bool is_setting = variable->name.starts_with("Settings.");
        source_.report(target.expr->last, "\"{}\" is read-only{}", variable->name,
                       is_setting ? "" : ": only a Mutable property can be assigned");
    }
}

void CodePass::mutated(const Operand& object) {
    if (object.const_global)
        source_.report(object.expr->first, R"(the const global "{}" is read-only, and cannot be changed through "{}")",
                       object.const_global->name, quote(*object.expr));
    if (object.copied_container)
        source_.warn(object.expr->last,
                     fmt::format(R"(this changes only a copy of the property "{}"; assign the copy back)",
                                 object.copied_container->name));
    if (object.element) {
        source_.restore(object.element->token);
        source_.restore(object.element->last);
    }
}

} // namespace tutti::as
