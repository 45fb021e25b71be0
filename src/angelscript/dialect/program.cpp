#include "dialect/program.h"

#include "reflect/declared.h"

#include <angelscript.h>

namespace tutti::as {

Program::Program(const DialectSetup& setup) : setup_(setup) {
    add_type(root_, "void", Sort::Void);
    import_api_types();
    import_library_types();
    import_api_members();
    import_library_globals();
}

Type Program::builtin(std::string_view name) const {
    const Symbol* const symbol = root_.find(name);
    return {symbol ? symbol->type : nullptr};
}

Type Program::container_of(const Type& key, const Type& item) {
    if (!item.def) return {};
    TypeDef*& known = containers_[{key.def, key.nullable, key.is_const, item.def, item.nullable, item.is_const}];
    if (known) return {known};

    known = &types_.emplace_back(TypeDef{.sort = key.def ? Sort::Dictionary : Sort::Array, .key = key, .item = item});
    if (key.def) {
        known->name = fmt::format("{}=>{}", to_string(key), to_string(item));
        known->lowered = fmt::format("dict<{}, {}>", lowered(key), lowered(item));
    } else {
        known->name = item.is(Sort::Dictionary) ? fmt::format("array<{}>", to_string(item)) : to_string(item) + "[]";
        known->lowered = fmt::format("array<{}>", lowered(item));
    }
    known->unread = setup_.engine.GetTypeInfoByName(key.def ? "dict" : "array");
    return {known};
}

Scope& Program::add_name_space(Scope& scope, std::string_view name) {
    Scope*& inner = scope.symbols[name].name_space;
    if (!inner) inner = &name_spaces_.emplace_back(Scope{.name = scope.qualify(name), .parent = &scope});
    return *inner;
}

TypeDef& Program::add_type(Scope& scope, std::string_view name, Sort sort) {
    TypeDef& type = types_.emplace_back(TypeDef{.sort = sort, .name = scope.qualify(name)});
    type.lowered = type.members.name = type.name;
    type.members.parent = &scope;
    // A second type of one name is for the compiler to report.
    if (TypeDef*& known = scope.symbols[name].type; !known) known = &type;
    return type;
}

Variable& Program::add_variable(Scope& scope, std::string_view name, Variable variable) {
    return *(scope.symbols[name].variable = &variables_.emplace_back(std::move(variable)));
}

Type Program::lower_type(Source& source, const Scope& scope, const TypeSyntax& syntax, bool as_handle) {
    Type type;
    switch (syntax.form) {
    case TypeSyntax::Form::Absent: return {};
    case TypeSyntax::Form::Named: type = lower_named_type(source, scope, syntax); break;
    case TypeSyntax::Form::Array:
        type = array_of(lower_type(source, scope, syntax.parts[0]));
        source.prepend(syntax.first, "array<");
        source.overwrite({syntax.mark, syntax.last}, ">");
        break;
    case TypeSyntax::Form::Dictionary: {
        const Type key = lower_type(source, scope, syntax.parts[0]);
        type = dictionary_of(key, lower_type(source, scope, syntax.parts[1]));
        source.replace(syntax.mark, ",");
        source.wrap(syntax, "dict<", ">");
        break;
    }
    case TypeSyntax::Form::Nullable:
        type = lower_type(source, scope, syntax.parts[0], false);
        if (type.nullable || (type.def && !type.is_handle())) {
            source.report(syntax.mark, "{} {}, so it takes no {}", to_string(type),
                          type.nullable ? "may be null already" : "is not a handle and cannot be null",
                          syntax.mark->text);
            source.overwrite({syntax.mark, syntax.last}, "");
        } else {
            source.replace(syntax.mark, as_handle ? "@" : "");
            type.nullable = type.is_handle();
        }
        break;
    }
    if (as_handle && type.is_never_null()) source.append(syntax.last, "@");
    type.is_const = syntax.is_const;
    return type;
}

Type Program::lower_named_type(Source& source, const Scope& scope, const TypeSyntax& syntax) {
    if (syntax.parts.empty()) {
        TypeDef* const named = look_up_type(scope, {syntax.first, syntax.mark});
        if (named && named->declared && named->lowered != syntax.mark->text)
            source.overwrite({syntax.first, syntax.mark}, named->lowered);
        return {named};
    }
    std::vector<Type> parts;
    parts.reserve(syntax.parts.size());
    for (const TypeSyntax& part : syntax.parts) parts.push_back(lower_type(source, scope, part));
    if (syntax.mark->text == "array") return parts.size() == 1 ? array_of(parts[0]) : Type();
    return parts.size() == 2 ? dictionary_of(parts[0], parts[1]) : Type();
}

Function::Input Program::lower_parameter(Source& source, const Scope& scope, const ParameterSyntax& syntax) {
    Function::Input input{.type = lower_type(source, scope, syntax.type), .is_optional = syntax.fallback.has_value()};
    if (syntax.name) input.name = syntax.name->text;
    if (!syntax.reference.first) return input;

    const std::string_view direction = syntax.reference.last->text;
    input.is_output = direction == "out";
    input.by_reference = direction != "in" && !input.type.is_const;
    if (input.type.is_handle() && !input.by_reference)
        source.overwrite(syntax.reference, ""); // A handle saves the copy already.
    else
        input.modifier = direction == "in" ? "&in" : (input.is_output ? "&out" : "&inout");
    return input;
}

ValueType Program::reflect(const Type& type) {
    const ValueType foreign{.kind = Kind::Object, .nullable = type.nullable};
    if (!type.is_container())
        return type.def && type.def->declared ? type_of(*type.def->declared, type.nullable) : foreign;

    const ValueType item = reflect(type.def->item);
    const ValueType key = type.is(Sort::Array) ? item : reflect(type.def->key);
    if (!item.accepts || !key.accepts) return foreign;
    ValueType container =
        type.is(Sort::Array) ? tutti::array_of(setup_.api, item) : tutti::dictionary_of(setup_.api, key, item);
    container.nullable = type.nullable;
    return container;
}

Method Program::reflect(const Function& function) {
    Method method{.name = function.name, .is_async = function.is_async};
    if (!function.result.is(Sort::Void)) method.result = reflect(function.result);
    for (const Function::Input& input : function.inputs)
        method.parameters.push_back(
            {.type = reflect(input.type), .by_reference = input.by_reference, .name = std::string(input.name)});
    return method;
}

std::string_view property_of(std::string_view accessor) {
    return accessor.starts_with("get_") || accessor.starts_with("set_") ? accessor.substr(4) : "";
}

} // namespace tutti::as
