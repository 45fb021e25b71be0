#include "dialect/code_pass.h"

namespace tutti::as {
namespace {

bool is_container(const TypeDef* type) { return type && (type->sort == Sort::Array || type->sort == Sort::Dictionary); }

/// As `find` and `get(key, fallback)` do, which may be given a null whatever the container holds.
bool only_looks(const Function& function) { return is_container(function.owner) && function.is_const; }

bool takes_callback(const Function* function) {
    return std::ranges::any_of(function->inputs,
                               [](const Function::Input& input) { return input.type.is(Sort::Callback); });
}

} // namespace

Operand CodePass::call(const Expr& expr) {
    if (lower_name_literal(expr)) return {&expr, program_.builtin("hstring")};
    const Expr& target = expr.operands[0];
    const std::span<const Expr> arguments = std::span(expr.operands).subspan(1);

    const bool is_method = target.form == Expr::Form::Member;
    const Operand object = is_method ? visit(target.operands[0]) : Operand();
    const Operand callee = is_method ? member(target, object) : visit(target);
    if (callee.named_type) return construct(expr, callee.named_type, arguments);

    if (!callee.functions || callee.type.def) {
        dereference(callee);
        if (is_method && !callee.type.def) {
            abandon(visit_arguments(arguments));
            return {&expr};
        }
        if (callee.type.is(Sort::Funcdef)) {
            // The compiler calls through a handle properly only if it is in a variable of its own.
            if (callee.functions ||
                (callee.variable && (callee.variable->is_reference || callee.variable->is_accessor)))
                copy(target, callee.type);
            return {&expr, invoke(expr, {callee.type.def->signature}, visit_arguments(arguments))};
        }
        const Overloads* const methods = methods_of(callee.type, "opCall");
        return {&expr, invoke(expr, methods ? *methods : Overloads(), visit_arguments(arguments))};
    }
    if (const Function& first = *callee.functions->front(); first.intrinsic != Function::Intrinsic::None) {
        call_intrinsic(expr, first);
        return {&expr, program_.builtin("void")};
    }

    Operand result{&expr, invoke(expr, *callee.functions, visit_arguments(arguments), is_method ? &object : nullptr)};
    // What `get` or `last` gives is still part of the container, unlike the new array of `keys` or `copy`.
    result.is_borrowed = object.type.is_container() && result.type.def == object.type.def->item.def;
    if (result.is_borrowed) result.const_global = object.const_global;
    return result;
}

Operand CodePass::construct(const Expr& expr, TypeDef* type, std::span<const Expr> arguments) {
    if (type && type->sort == Sort::Funcdef && arguments.size() == 1) return delegate(expr, *type, arguments[0]);
    const Overloads* const constructors =
        type && type->sort == Sort::Class ? methods_of({type}, kConstructors) : nullptr;
    const std::vector<Operand> operands = visit_arguments(arguments);
    if (type && type->sort == Sort::Array && operands.size() == 2) {
        read(operands[0]);
        deliver(operands[1], {type->item, "put in", type->name});
    } else {
        invoke(expr, constructors ? *constructors : Overloads(), operands);
    }
    return {&expr, {type}};
}

Operand CodePass::delegate(const Expr& expr, TypeDef& funcdef, const Expr& target) {
    const Operand function = visit(target);
    if (function.functions) return {.expr = &expr, .type = {&funcdef}, .functions = function.functions};
    deliver(function, {{&funcdef}, "made into", funcdef.name});
    return {&expr, {&funcdef}};
}

std::vector<Operand> CodePass::visit_arguments(std::span<const Expr> arguments) {
    std::vector<Operand> operands;
    operands.reserve(arguments.size());
    for (const Expr& argument : arguments) operands.push_back(visit(argument));
    return operands;
}

Type CodePass::invoke(const Expr& expr, const Overloads& candidates, std::span<const Operand> arguments,
                      const Operand* object) {
    const Overloads chosen = choose_overloads(candidates, arguments);
    check_call(expr, chosen);
    if (chosen.empty() && std::ranges::any_of(candidates, takes_callback)) {
        abandon(arguments);
        for (const Operand& argument : arguments)
            if (argument.functions) source_.overwrite(*argument.expr, any_callback());
        return {};
    }
    for (std::size_t index = 0; index < arguments.size(); ++index) pass(chosen, arguments, index);
    if (chosen.empty()) return common_result(candidates);

    const bool changes_object = std::ranges::none_of(chosen, &Function::is_const);
    if (object && changes_object && (object->type.is_container() || object->type.is(Sort::Value))) {
        // A container is changed through its handle, so the element that holds the handle is only read.
        Operand changed = *object;
        changed.expr = &expr;
        if (object->type.is_container()) changed.element = nullptr;
        if (changed.type.is_container()) changed.copied_container = changed.container_property();
        mutated(changed);
    }

    // The compiler's own `const` ends at the first handle inside the global.
    if (object && changes_object && object->type.is(Sort::Class) && object->const_global)
        source_.report(expr.token, R"(the const global "{}" is read-only, so "{}" must be a const method)",
                       object->const_global->name, chosen.front()->name);

    Type result = common_result(chosen);
    if (result.is_handle() && only_looks(*chosen.front()) && arguments.size() > 1 &&
        arguments.back().type.may_be_null())
        result.nullable = true;
    return result;
}

// The call is wrong for another reason, and a complaint about its handler would only mislead.
void CodePass::abandon(std::span<const Operand> arguments) {
    for (const Operand& argument : arguments)
        if (!argument.functions) read(argument);
}

void CodePass::pass(const Overloads& chosen, std::span<const Operand> arguments, std::size_t index) {
    const Operand& argument = arguments[index];
    const Function::Input* const input = chosen.empty() ? nullptr : input_for(*chosen.front(), arguments, index);
    if (!input) return read(argument);

    const Function& function = *chosen.front();
    Type wanted = input->type;
    bool by_reference = input->by_reference;
    for (const Function* rival : chosen) {
        const Function::Input* const other = input_for(*rival, arguments, index);
        // A list that fits several, as `{}` does, is taken for the first.
        if ((!other || other->type.def != wanted.def) && !argument.is_list()) wanted.def = nullptr;
        wanted.nullable = wanted.nullable || (other && other->type.nullable);
        by_reference = by_reference && other && other->by_reference;
    }
    if (wanted.is(Sort::Callback)) return callback(argument, *wanted.def->declared, function);

    if (input->is_output || only_looks(function)) wanted.nullable = true;
    deliver(argument, {wanted, "passed to", function.name, by_reference});
    if (!by_reference) return;

    if (argument.variable && argument.variable->is_accessor && !input->is_output &&
        (!wanted.is_handle() || wanted.is_container()))
        return source_.report(
            argument.expr->last,
            R"("{}" would change only a copy of the property "{}"; pass a variable, and assign that back)",
            function.name, argument.variable->name);
    if (argument.variable && input->type.nullable && argument.variable->type.is_never_null() &&
        have_same_type(argument.type, wanted))
        source_.report(argument.expr->last, R"("{}" may set "{}" to null, so its type needs a ?)", function.name,
                       argument.variable->name);

    // `Shape& shape` takes any shape. Only a variable of just that type can be rebound; the rest lend a temporary.
    const bool can_be_rebound = (argument.variable || argument.element) && have_same_type(argument.type, wanted);
    if (wanted.is_handle() && (argument.type.def || argument.pending || argument.functions) && !input->is_output &&
        !can_be_rebound)
        copy(*argument.expr, wanted);
    else
        written(argument);
}

void CodePass::check_call(const Expr& expr, const Overloads& chosen) {
    if (chosen.empty()) return;
    const Function& callee = *chosen.front();
    const Token* const at = expr.token;
    const auto caller = [&] { return function_ ? fmt::format("\"{}\"", function_->name) : "an initializer"; };

    if (std::ranges::all_of(chosen, [](const Function* function) { return function->role != Role::None; }))
        return source_.report(at,
                              "{} calls the [[{}]] function \"{}\" directly, which only its dispatcher may do; "
                              "move what they share to an ordinary function",
                              caller(), name_of(callee.role), callee.name);

    if ((function_ && function_->is_async) || !std::ranges::all_of(chosen, &Function::is_async)) return;
    const std::string name = callee.intrinsic == Function::Intrinsic::Sync ? "Game.Sync" : callee.name;
    const auto forbid = [&](std::string_view place) {
        source_.report(at, "the [[Async]] function \"{}\" cannot be called in {}", name, place);
    };
    if (!function_) return forbid("an initializer or a default argument");
    switch (function_->syntax->form) {
    case FunctionSyntax::Form::Lambda: return forbid(function_->name);
    case FunctionSyntax::Form::Constructor: return forbid("the constructor " + caller());
    case FunctionSyntax::Form::Destructor: return forbid("the destructor " + caller());
    case FunctionSyntax::Form::Accessor: return forbid("the property accessor " + caller());
    case FunctionSyntax::Form::Plain:
        return source_.report(at, "{} calls the [[Async]] function \"{}\", so it must be [[Async]] too", caller(),
                              name);
    }
}

} // namespace tutti::as
