#include "server/named_calls.h"

#include "core/suggest.h"
#include "reflect/declared.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

[[noreturn]] void refuse_name(const Instance& instance, Role role, std::string_view name) {
    if (instance.scripts.has_function(name))
        throw Error(fmt::format("{} cannot be called by name: it is not marked [[{}]]", name, name_of(role)));
    std::vector<std::string> names;
    for (const Ref<Callback>& callback : instance.scripts.functions())
        if (callback->function()->role == role) names.push_back(callback->function()->name);
    throw Error(fmt::format("there is no [[{}]] function \"{}\"{}", name_of(role), name, did_you_mean(name, names)));
}

/// Turns what a host may give instead into the real thing, as far as it can.
void translate(Instance& instance, Value& value, const ValueType& type) {
    if (type.kind == Kind::Name && value.kind() == Kind::String)
        value = instance.catalog.names.intern(value.as<std::string>());
    if (type.kind == Kind::Object && value.kind() == Kind::Ident)
        if (Ref<Entity> entity = instance.directory.find(value.as<Ident>())) value = std::move(entity);
    if (type.kind != Kind::Table || value.kind() != Kind::Table) return;
    Table table = value.table();
    for (Value& item : table.items) translate(instance, item, *type.accepts->item);
    for (auto& [key, item] : table.entries) {
        if (type.accepts->key) translate(instance, key, *type.accepts->key);
        translate(instance, item, *type.accepts->item);
    }
    value = std::move(table);
}

} // namespace

bool fit_from_host(Instance& instance, Value& value, const ValueType& type) {
    translate(instance, value, type);
    return fit(value, type);
}

bool fit_arguments(Instance& instance, const Method& method, Values& arguments, bool is_from_host) {
    const std::size_t count = method.parameters.size();
    if (method.variadic ? arguments.size() < count : arguments.size() != count) return false;
    // Most fit as they are, and only one that does not is converted, in a copy, since a later one may fail.
    std::vector<std::pair<std::size_t, Value>> converted;
    for (std::size_t index = 0; index < count; ++index) {
        const ValueType& type = method.parameters[index].type;
        if (const Object* object = arguments[index].object(); object && object->type_info() == type.accepts) continue;
        Value value = arguments[index];
        if (!(is_from_host ? fit_from_host(instance, value, type) : fit(value, type))) return false;
        if (value.kind() != arguments[index].kind() || value != arguments[index])
            converted.emplace_back(index, std::move(value));
    }
    for (auto& [index, value] : converted) arguments[index] = std::move(value);
    return true;
}

std::string describe_arguments(const Values& arguments) {
    std::vector<std::string> parts;
    for (const Value& argument : arguments) parts.push_back(describe(argument));
    return fmt::format("({})", fmt::join(parts, ", "));
}

Callback& find_named(Instance& instance, Role role, std::string_view name, Values& arguments, bool is_from_host) {
    const ScriptFunction* refused = nullptr;
    if (const auto found = instance.functions.find(name); found != instance.functions.end())
        for (Callback* overload : found->second) {
            if (overload->function()->role != role) continue;
            if (fit_arguments(instance, *overload->function(), arguments, is_from_host)) return *overload;
            refused = overload->function();
        }
    if (!refused) refuse_name(instance, role, name);
    throw Error(fmt::format("wrong arguments {} for {}", describe_arguments(arguments), to_string(*refused)));
}

bool invoke(Worker& worker, std::string_view name, Values arguments) {
    Callback& function = find_named(worker.instance, Role::InvokeEntry, name, arguments, false);
    return Entry(worker).call_and_report(function, arguments) != Ending::Failed;
}

} // namespace server
} // namespace tutti
