// What becomes of an operand that is used as a value.
#include "dialect/code_pass.h"

namespace tutti::as {

Operand CodePass::read(const Expr& expr) {
    Operand operand = visit(expr);
    read(operand);
    return operand;
}

void CodePass::dereference(const Operand& operand) {
    if (operand.type.is(Sort::Null)) return reject_null(operand);
    read(operand);
    if (operand.type.nullable) report_null(operand, "it cannot be used");
}

void CodePass::deliver(const Expr& expr, const Destination& destination) {
    deliver(visit(expr, destination.type), destination);
}

void CodePass::deliver(const Operand& operand, const Destination& destination) {
    const Type& wanted = destination.type;
    if (operand.pending) {
        operand.is_list() ? lower_list(operand, wanted) : lower_lambda(*operand.pending, wanted);
    } else if (operand.functions) {
        check_function_value(operand, operand.type.def ? operand.type : wanted);
    } else if (operand.type.is(Sort::Group)) {
        const bool is_event = operand.type.def->members.find("Subscribe") != nullptr;
        source_.report(operand.expr->last, "\"{}\" is {}", quote(*operand.expr),
                       is_event ? "an event, which is used only through Subscribe, Unsubscribe, UnsubscribeAll and Fire"
                                : "not a value: a dot and a name must follow it");
    } else if (operand.type.may_be_null() && wanted.is_never_null()) {
        report_null(operand,
                    fmt::format("it cannot be {} \"{}\" as {}", destination.verb, destination.name, to_string(wanted)));
    } else if (operand.variable && operand.variable->is_reference && wanted.is_handle() && !destination.is_reference) {
        // AngelScript 2.35 stores the address of a `T@&` parameter in place of its handle, but passes it on correctly.
        if (operand.type.is_handle()) copy(*operand.expr, operand.type);
    }
}

// It is taken out because the compiler crashes on `null.name` and `null = value`.
void CodePass::reject_null(const Operand& operand) {
    source_.report(operand.expr->first, "null can only be compared, assigned, passed or returned");
    source_.overwrite(*operand.expr, "0");
}

void CodePass::report_null(const Operand& operand, std::string_view consequence) {
    const Expr& expr = *operand.expr;
    if (operand.type.is(Sort::Null))
        return source_.report(expr.first, "only a type with ? may be null, so {}", consequence);
    const bool is_local = operand.variable && operand.variable->place == Variable::Place::Local;
    source_.report(expr.last, "\"{}\" is of type {} and may be null, so {} until it is narrowed: {}", quote(expr),
                   to_string(operand.type), consequence,
                   is_local ? "compare it with null first" : "put it in a local variable and compare that with null");
}

// Whoever held the handle could call the function with no regard for its role or marker.
void CodePass::check_function_value(const Operand& operand, const Type& wanted) {
    Overloads meant = *operand.functions;
    if (wanted.is(Sort::Funcdef) && meant.size() > 1)
        std::erase_if(meant,
                      [&](const Function* function) { return !have_same_inputs(*function, *wanted.def->signature); });

    if (wanted.is(Sort::Funcdef) && meant.size() == 1 && lets_null_in(*meant.front(), *wanted.def->signature))
        source_.report(operand.expr->last, R"(to be a {}, "{}" must take the nulls that it takes and return no others)",
                       wanted.def->name, meant.front()->name);

    const auto is_restricted = [](const Function* function) {
        return function->role != Role::None || function->is_async;
    };
    const auto restricted = std::ranges::find_if(meant, is_restricted);
    if (restricted == meant.end()) return;
    const Function& function = **restricted;
    const std::string user = function_ ? fmt::format(" in \"{}\"", function_->name) : "";
    if (function.role != Role::None)
        source_.report(operand.expr->last,
                       "the [[{}]] function \"{}\" belongs to its dispatcher, and cannot be used as a value{}",
                       name_of(function.role), function.name, user);
    else
        source_.report(
            operand.expr->last,
            "the [[Async]] function \"{}\" cannot be used as a value{}, only be called or given to the engine",
            function.name, user);
}

/// Makes it a temporary of just that type, which is the one form of a value that the compiler gets right everywhere.
void CodePass::copy(const Expr& expr, const Type& type) { source_.wrap(expr, manifest_.conversion(type) + "(", ")"); }

// The compiler holds a left operand by its address, and a call on the right could change the container under it.
void CodePass::keep_across(const Operand& left, const Expr& right) {
    if (!left.is_borrowed || !left.type.is(Sort::Value)) return;
    if (std::any_of(right.first, right.last, [](const Token& token) { return token.text == "("; }))
        copy(*left.expr, {left.type.def});
}

Type CodePass::type_of_items(const Operand& list) {
    if (list.items.empty()) return program_.builtin("int");
    const Operand& first = list.items.front();
    if (first.is_list()) return program_.array_of(type_of_items(first));
    return first.type.is(Sort::Null) || first.type.is(Sort::Void) ? Type()
                                                                  : Type{first.type.def, first.type.is_handle()};
}

// The compiler finds the type of a bare list only in some places, and in others it aborts, so every list is given one.
void CodePass::lower_list(const Operand& list, const Type& wanted) {
    const Expr& expr = *list.pending;
    const Type type = wanted.def || expr.type ? wanted : program_.array_of(type_of_items(list));
    if (!type.is_container()) {
        for (const Operand& item : list.items) read(item);
        if (!type.def) return;
        source_.report(expr.token, "a list makes an array or a dictionary, not {}", type.def->name);
        return source_.overwrite(expr, "0");
    }
    const TypeDef& container = *type.def;
    for (const Operand& item : list.items) {
        if (type.is(Sort::Array)) {
            deliver(item, {wanted.def ? container.item : Type(), "put in", container.name});
        } else if (item.is_entry()) {
            deliver(item.items[0], {container.key, "a key of", container.name});
            deliver(item.items[1], {container.item, "put in", container.name});
        } else {
            source_.report(item.expr->first, "an entry of {} is written as {{key, value}}", container.name);
        }
    }
    if (expr.operands.empty())
        source_.overwrite(expr, fmt::format("({}())", container.lowered));
    else
        source_.wrap(expr, expr.type ? "(" : fmt::format("({} =", container.lowered), ")");
}

void CodePass::lower_lambda(const Expr& expr, const Type& type) {
    const FunctionSyntax& syntax = *expr.lambda;
    const Function* const signature = type.is(Sort::Funcdef) ? type.def->signature : nullptr;
    Function function{.name = function_ ? "a lambda in " + function_->name : "a lambda", .syntax = &syntax};
    if (signature) {
        function.result = signature->result;
        function.returns_reference = signature->returns_reference;
    }

    for (const ParameterSyntax& parameter : syntax.parameters) {
        const std::size_t index = function.inputs.size();
        Function::Input& input =
            function.inputs.emplace_back(program_.lower_parameter(source_, *site_.scope, parameter));
        if (!signature || index >= signature->inputs.size()) continue;
        const Type& passed = signature->inputs[index].type;
        if (!parameter.type.first) {
            input.type = passed;
            input.modifier = signature->inputs[index].modifier;
        } else if (passed.nullable && input.type.is_never_null()) {
            source_.report(parameter.type.first, "{} may pass null here, so this parameter must be {}", type.def->name,
                           to_string(passed));
        } else if (!signature->syntax && parameter.name && input.type.def == passed.def) {
            // The library takes even handles as `const T&in`, which the dialect has no way to write.
            source_.overwrite({parameter.type.first - (parameter.type.is_const ? 1 : 0), parameter.name - 1}, "");
        }
    }

    // A lambda captures nothing, not even `this`.
    const Scope* const scope = site_.self ? site_.scope->parent : site_.scope;
    CodePass(program_, manifest_, {&source_, scope}).lower_body(function);
}

} // namespace tutti::as
