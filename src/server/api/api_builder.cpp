#include "server/api/api_builder.h"

#include "reflect/declared.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

/// `native` is all that C++ tells: a kind, or an array of one. A Value fits anything.
bool agrees(const ValueType& native, const ValueType& declared) {
    if (native.array)
        return declared.accepts->item && !declared.accepts->key && agrees({native.kind}, *declared.accepts->item);
    return native.kind == Kind::Nil || native.kind == declared.kind;
}

bool agrees(const Method& native, const Method& declared) {
    const std::size_t count = native.parameters.size();
    if (native.variadic ? count > declared.parameters.size() : declared.variadic || count != declared.parameters.size())
        return false;
    for (std::size_t index = 0; index < count; ++index)
        if (!agrees(native.parameters[index].type, declared.parameters[index].type)) return false;
    return native.result && declared.result ? agrees(*native.result, *declared.result)
                                            : !native.result && !declared.result;
}

void require_agreement(const Method& native, const Method& declared) {
    if (native.invoke && !agrees(native, declared))
        throw Error(fmt::format("the C++ function does not have the parameters and result of {}", to_string(declared)));
}

} // namespace

Method& ApiBuilder::add_method(std::string_view signature, std::string description, Method native) {
    Method method = parse_signature(signature, catalog.types);
    require_agreement(native, method);
    method.description = std::move(description);
    method.invoke = std::move(native.invoke);
    return type.methods.emplace_back(std::move(method));
}

Field& ApiBuilder::add_property(std::string_view declaration, std::string description, Method getter, Method setter) {
    const Method reading = parse_signature(fmt::format("{}()", declaration), catalog.types);
    if (!reading.result) throw Error("a property cannot be void");
    require_agreement(getter, reading);
    require_agreement(setter, {.name = reading.name, .parameters = {{*reading.result}}});

    Field field{.name = reading.name, .description = std::move(description), .type = *reading.result};
    if (getter.invoke) field.get = [get = std::move(getter.invoke)](void* object) { return get(object, {}); };
    if (setter.invoke)
        field.set = [set = std::move(setter.invoke)](void* object, Value value) { set(object, {&value, 1}); };
    return type.fields.emplace_back(std::move(field));
}

void ApiBuilder::require_unused(std::string_view name) const {
    const auto is_taken = [&](const auto& member) {
        return member.name.starts_with(name) && (member.name.size() == name.size() || member.name[name.size()] == '.');
    };
    for (const TypeInfo* level = &type; level; level = level->base)
        if (std::ranges::any_of(level->fields, is_taken) || std::ranges::any_of(level->methods, is_taken))
            throw Error(fmt::format("duplicate name: {} already has a member {}", type.name, name));
}

std::string ApiBuilder::callback_type(Role role, std::string_view purpose, std::vector<Method> signatures) const {
    std::string name = fmt::format("[[{}]]{}", role == Role::None ? "InitScript" : name_of(role), purpose);
    TypeInfo& callback = catalog.types.declare(name, Kind::Object);
    callback.role = role;
    callback.methods = std::move(signatures);
    return name;
}

} // namespace server
} // namespace tutti
