// The API comes from the registry, which unlike the engine knows about `?`, `[[Async]]` and the roles of callbacks.
#include "core/text.h"
#include "dialect/program.h"
#include "dialect/spelling.h"
#include "reflect/declared.h"

namespace tutti::as {
namespace {

Sort sort_of(const TypeInfo& type) {
    if (is_enum(type)) return Sort::Enum;
    switch (type.kind) {
    case Kind::Bool: return Sort::Bool;
    case Kind::Int:
    case Kind::Unsigned: return Sort::Integer;
    case Kind::Number: return Sort::Real;
    case Kind::Object: return Sort::Entity;
    default: return Sort::Value;
    }
}

bool is_named_type(const TypeInfo& type) { return is_identifier(type.name) && !type.role; }

Function::Intrinsic intrinsic_of(std::string_view name, const TypeDef* owner) {
    if (!owner && name == "throw") return Function::Intrinsic::Throw;
    if (!owner && name == "verify") return Function::Intrinsic::Verify;
    return owner && owner->name == "Game" && name == "Sync" ? Function::Intrinsic::Sync : Function::Intrinsic::None;
}

} // namespace

void Program::import_api_types() {
    for (const TypeInfo& declared : setup_.api.all()) {
        if (!is_named_type(declared)) continue;
        TypeDef& type = add_type(root_, declared.name, sort_of(declared));
        type.declared = &declared;
        type.lowered = lowered_name(declared);
        for (const Enumerator& key : declared.enumerators)
            add_variable(type.members, key.name, {key.name, {&type}, Variable::Place::Api});
    }
    for (const auto& [alias, name] :
         {std::pair{"int", "int32"}, {"uint", "uint32"}, {"float", "float32"}, {"double", "float64"}})
        root_.symbols[alias].type = builtin(name).def;
}

void Program::import_api_members() {
    for (const TypeInfo& declared : setup_.api.all()) {
        if (declared.name == kGlobalScope) import_members(declared, root_, nullptr);
        if (!is_named_type(declared) || declared.kind != Kind::Object) continue;
        TypeDef& type = *builtin(declared.name).def;
        import_members(declared, type.members, &type);
        // A base is registered before what derives from it, so it has all of its members by now.
        if (TypeDef* const base = declared.base ? builtin(declared.base->name).def : nullptr) {
            type.ancestors = base->ancestors;
            type.ancestors.insert(type.ancestors.begin(), base);
            type.members.symbols.insert(base->members.symbols.begin(), base->members.symbols.end());
        }
    }
    if (TypeDef* const game = builtin("Game").def) {
        const Function& set = add_function(
            {.name = "SetConstGlobalVar", .result = builtin("void"), .intrinsic = Function::Intrinsic::SetConstGlobal});
        game->members.symbols[set.name].functions = {&set};
    }
}

void Program::import_members(const TypeInfo& declared, Scope& scope, const TypeDef* owner) {
    for (const Field& field : declared.fields) {
        const auto [home, name] = home_of(field.name, scope);
        add_variable(*home, name,
                     {.name = field.name,
                      .type = import(field.type),
                      .place = Variable::Place::Api,
                      .is_accessor = true,
                      .is_read_only = !field.set});
    }
    for (const Method& method : declared.methods) {
        const auto [home, name] = home_of(method.name, scope);
        home->symbols[name].functions.push_back(&add_function(import(method, owner)));
    }
}

// `Time::Seconds` lives in a namespace, and `OnFinish.Subscribe` in a group.
std::pair<Scope*, std::string_view> Program::home_of(std::string_view name, Scope& scope) {
    Scope* home = &scope;
    if (const std::size_t colons = name.rfind("::"); colons != std::string_view::npos) {
        home = &name_space_at(name.substr(0, colons));
        name.remove_prefix(colons + 2);
    }
    std::size_t start = 0;
    for (std::size_t dot = 0; (dot = name.find('.', start)) != std::string_view::npos; start = dot + 1) {
        const std::string_view part = name.substr(start, dot - start);
        const Variable* group = home->symbols[part].variable;
        if (!group) {
            TypeDef& type = types_.emplace_back(TypeDef{.sort = Sort::Group, .name = std::string(name.substr(0, dot))});
            group = &add_variable(*home, part, {type.name, {&type}, Variable::Place::Api});
        }
        home = &group->type.def->members;
    }
    return {home, name.substr(start)};
}

Type Program::import(const ValueType& type) {
    const TypeInfo* const declared = type.accepts;
    if (!declared) return {};
    if (declared->role) return {&types_.emplace_back(TypeDef{Sort::Callback, "function", "", declared})};
    Type imported = declared->item
                        ? container_of(declared->key ? import(*declared->key) : Type(), import(*declared->item))
                        : builtin(declared->name);
    imported.nullable = type.nullable;
    return imported;
}

Function Program::import(const Method& method, const TypeDef* owner) {
    Function function{.name = method.name,
                      .result = method.result ? import(*method.result) : builtin("void"),
                      .is_variadic = method.variadic,
                      .is_async = method.is_async,
                      .intrinsic = intrinsic_of(method.name, owner),
                      .owner = owner};
    for (const Parameter& parameter : method.parameters) {
        Function::Input& input =
            function.inputs.emplace_back(Function::Input{.type = import(parameter.type),
                                                         .name = parameter.name,
                                                         .by_reference = parameter.by_reference,
                                                         .is_optional = parameter.optional,
                                                         .modifier = parameter.by_reference ? "&inout" : ""});
        input.type.is_const = input.type.is_container() && !input.by_reference;
    }
    return function;
}

} // namespace tutti::as
