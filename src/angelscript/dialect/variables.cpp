// Declaring variables, and giving them their first values.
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

} // namespace tutti::as
