// Declaring variables, and writing to them and to whatever else can be written.
#include "dialect/code_pass.h"

namespace tutti::as {

const Variable* CodePass::find_local(std::string_view name) const {
    const auto found =
        std::find_if(locals_.rbegin(), locals_.rend(), [&](const Variable& local) { return local.name == name; });
    return found == locals_.rend() ? nullptr : &*found;
}

Variable& CodePass::add_local(std::string_view name, const Type& type) {
    flow_.widen(locals_.size());
    return locals_.emplace_back(Variable{.name = std::string(name), .type = type, .slot = locals_.size()});
}

void CodePass::drop_locals(std::size_t kept) {
    for (; locals_.size() > kept; locals_.pop_back()) flow_.widen(locals_.back().slot);
}

void CodePass::declare_locals(const VariablesSyntax& syntax) {
    const Type type = program_.lower_type(source_, *site_.scope, syntax.type);
    for (const Declarator& declarator : syntax.declarators)
        add_local(declarator.name->text, initialize(declarator, type, syntax.type, Variable::Place::Local));
}

void CodePass::lower_initializer(Variable& variable, const TypeSyntax& written) {
    variable.type = initialize(*variable.declarator, variable.type, written, variable.place);
    // The compiler would leave the handle itself free to change.
    if (written.last->text == "auto" && variable.type.is_const && variable.type.is_handle())
        source_.replace(written.last, variable.type.def->lowered + "@ const");
}

/// Gives the type, which for `auto` is that of the value.
Type CodePass::initialize(const Declarator& declarator, Type type, const TypeSyntax& written, Variable::Place place) {
    const Token* const name = declarator.name;
    if (declarator.value) {
        const Operand value = visit(*declarator.value, type);
        if (written.first->text == "auto") {
            const bool is_marked = written.form == TypeSyntax::Form::Nullable && value.type.is_handle();
            type = {value.type.def, value.type.nullable || is_marked,
                    type.is_const || (value.type.is_const && value.type.is_handle())};
        }
        deliver(value, {type, "assigned to", name->text});
        // The compiler aborts on a const object whose value it has failed to convert, but not on a failed call.
        const bool is_const_object = type.is_const && type.def && !type.is_primitive() && !type.is(Sort::Void);
        if (is_const_object && !have_same_type(value.type, type) && !value.is_list()) copy(*declarator.value, type);
    } else if (declarator.arguments) {
        read(construct(*declarator.arguments, type.def, declarator.arguments->operands));
        if (type.is_handle()) source_.wrap(*declarator.arguments, "= (" + type.def->lowered, ")");
    } else if (type.is_container() && !type.nullable) {
        source_.append(name, fmt::format("= ({}())", type.def->lowered));
    } else if (type.is_primitive() && place == Variable::Place::Local) {
        source_.append(name, "= " + zero_of(type));
    } else if (type.is_never_null() && place != Variable::Place::Field) {
        source_.report(name, R"("{0}" needs an initializer, as {1} is never null; or declare it as "{1}?")", name->text,
                       to_string(type));
    }
    return type;
}

Operand CodePass::assignment(const Expr& expr) {
    const Expr& left = expr.operands[0];
    const Operand target = visit(left);
    const Type type = target.variable ? target.variable->type : target.type;
    const Operand value = visit(expr.operands[1], type);

    // `=` rebinds a handle, so an overload of it serves only for what is no handle.
    const std::string_view symbol = operator_at(expr.token);
    const bool is_plain_value = value.type.def && !value.type.is_handle() && !value.type.is(Sort::Null);
    if (type.is_handle() && (symbol != "=" || is_plain_value)) {
        const std::string method =
            (symbol == "=" ? "op" : operator_method(symbol.substr(0, symbol.size() - 1))) + "Assign";
        if (const Overloads* const methods = methods_of(type, method)) {
            // The compiler refuses these operators on handles, but not their methods.
            dereference(target);
            const Type result = invoke(expr, *methods, {&value, 1}, &target);
            source_.overwrite({expr.token, expr.operands[1].first - 1}, fmt::format(".{}(", method));
            source_.append(expr.last, ")");
            return {&expr, result};
        }
    }
    if (symbol != "=") {
        dereference(target);
        dereference(value);
        written(target);
        return {&expr, target.type};
    }

    if (target.type.is(Sort::Group) || target.type.is(Sort::Null)) dereference(target);
    const std::string name = type.is_never_null() && value.type.may_be_null() ? quote(left) : "";
    deliver(value, {type, "assigned to", name});
    written(target);
    if (type.is_handle() && left.first->text != "@") source_.prepend(left.first, "@");
    const bool is_local = target.variable && target.variable->place == Variable::Place::Local;
    return {&expr,
            {type.def, type.nullable && value.type.may_be_null(), type.is_const},
            is_local ? target.variable : nullptr};
}

Operand CodePass::increment(const Expr& expr, bool is_discarded) {
    const Operand target = visit(expr.operands[0]);
    dereference(target);
    if (target.type.is_handle()) return {&expr};
    written(target);

    // AngelScript has compound assignment for accessors, but neither `++` nor `--`.
    if (target.variable && target.variable->is_accessor) {
        const char sign = expr.token->text.front();
        source_.erase(expr.token);
        if (is_discarded)
            source_.append(expr.last, fmt::format("{}= 1", sign));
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
    if (object.element) {
        source_.restore(object.element->token);
        source_.restore(object.element->last);
    }
}

} // namespace tutti::as
