// The library comes from the engine, so that there is no second table of it. A container's members are those of the
// template with its own key and item put in, which is how `Critter?[]` comes to give a `Critter?`.
#include "core/text.h"
#include "dialect/program.h"
#include "dialect/spelling.h"

#include <angelscript.h>

namespace tutti::as {

using namespace AngelScript;

void Program::import_library_types() {
    const asIScriptEngine& engine = setup_.engine;
    for (asUINT index = 0; index < engine.GetObjectTypeCount(); ++index) {
        const asITypeInfo& registered = *engine.GetObjectTypeByIndex(index);
        const std::string_view name = registered.GetName();
        if ((registered.GetFlags() & asOBJ_TEMPLATE) != 0 || name.starts_with(kMark)) continue;
        TypeDef* type = builtin(name).def;
        if (!type) type = &add_type(root_, name, (registered.GetFlags() & asOBJ_REF) != 0 ? Sort::Class : Sort::Value);
        if (type->sort != Sort::Entity) type->unread = &registered;
    }
}

void Program::import_library_globals() {
    const asIScriptEngine& engine = setup_.engine;
    const auto is_new = [](const Scope& scope, std::string_view name) {
        return !scope.find(name) && name.find(kMark) == std::string_view::npos;
    };

    std::vector<std::pair<Scope*, const asIScriptFunction*>> functions;
    for (asUINT index = 0; index < engine.GetGlobalFunctionCount(); ++index) {
        const asIScriptFunction& function = *engine.GetGlobalFunctionByIndex(index);
        Scope& scope = name_space_at(function.GetNamespace());
        if (is_new(scope, function.IsProperty() ? property_of(function.GetName()) : function.GetName()))
            functions.emplace_back(&scope, &function);
    }
    for (const auto& [scope, function] : functions) import_into(*scope, *function, nullptr);

    for (asUINT index = 0; index < engine.GetGlobalPropertyCount(); ++index) {
        const char* name = nullptr;
        const char* name_space = nullptr;
        int type_id = 0;
        engine.GetGlobalPropertyByIndex(index, &name, &name_space, &type_id);
        if (Scope& scope = name_space_at(name_space); is_new(scope, name))
            add_variable(scope, name, {name, import(type_id, nullptr), Variable::Place::Api});
    }
}

const Scope& Program::members_of(TypeDef& type) {
    if (const asITypeInfo* const registered = std::exchange(type.unread, nullptr)) {
        for (asUINT index = 0; index < registered->GetMethodCount(); ++index)
            import_into(type.members, *registered->GetMethodByIndex(index), &type);
        for (asUINT index = 0; index < registered->GetPropertyCount(); ++index) {
            const char* name = nullptr;
            int type_id = 0;
            registered->GetProperty(index, &name, &type_id);
            add_variable(type.members, name, {name, import(type_id, &type), Variable::Place::Field});
        }
    }
    return type.members;
}

Scope& Program::name_space_at(std::string_view path) {
    Scope* scope = &root_;
    for (const std::string_view part : split(path, ':'))
        if (!part.empty()) scope = &add_name_space(*scope, part);
    return *scope;
}

Type Program::import(int type_id, const TypeDef* container) {
    constexpr std::array kPrimitives{"void",  "bool",   "int8",   "int16",  "int32",   "int64",
                                     "uint8", "uint16", "uint32", "uint64", "float32", "float64"};
    if (type_id >= asTYPEID_VOID && type_id <= asTYPEID_DOUBLE) return builtin(kPrimitives[type_id]);
    const asITypeInfo* const registered = type_id < 0 ? nullptr : setup_.engine.GetTypeInfoById(type_id);
    if (!registered) return {};

    const std::string_view name = registered->GetName();
    if ((registered->GetFlags() & asOBJ_TEMPLATE_SUBTYPE) != 0) {
        if (!container) return {};
        const bool is_key = container->key.def && setup_.engine.GetTypeInfoByName("dict")->GetSubType(0) == registered;
        return is_key ? container->key : container->item;
    }
    const auto part = [&](asUINT index) { return import(registered->GetSubTypeId(index), container); };
    if (name == "array") return array_of(part(0));
    if (name == "dict") return dictionary_of(part(0), part(1));
    if (const asIScriptFunction* const signature = registered->GetFuncdefSignature()) {
        TypeDef& funcdef = types_.emplace_back(TypeDef{.sort = Sort::Funcdef, .name = std::string(name)});
        funcdef.signature = &add_function(import(*signature, container));
        return {&funcdef};
    }
    return builtin(name);
}

Function Program::import(const asIScriptFunction& function, const TypeDef* owner) {
    Function imported{.name = function.GetName(),
                      .result = import(function.GetReturnTypeId(), owner),
                      .is_const = function.IsReadOnly(),
                      .owner = owner};
    for (asUINT index = 0; index < function.GetParamCount(); ++index) {
        int type_id = 0;
        asDWORD flags = 0;
        const char* name = nullptr;
        const char* fallback = nullptr;
        function.GetParam(index, &type_id, &flags, &name, &fallback);
        imported.inputs.push_back({.type = import(type_id, owner),
                                   .name = name ? name : "",
                                   .by_reference = (flags & asTM_OUTREF) != 0 && (flags & asTM_CONST) == 0,
                                   .is_output = (flags & asTM_INOUTREF) == asTM_OUTREF,
                                   .is_optional = fallback != nullptr});
    }
    return imported;
}

void Program::import_into(Scope& scope, const asIScriptFunction& function, const TypeDef* owner) {
    const Function& imported = add_function(import(function, owner));
    const std::string_view name = function.GetName();
    scope.symbols[name].functions.push_back(&imported);
    if (function.IsProperty() && name.starts_with("get_") && imported.inputs.empty())
        add_variable(scope, property_of(name),
                     {std::string(property_of(name)), imported.result, Variable::Place::Field, true});
}

} // namespace tutti::as
