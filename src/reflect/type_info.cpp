#include <tutti/type_info.h>

#include "reflect/members.h"

#include <algorithm>

namespace tutti {

std::string_view name_of(Phase phase) {
    constexpr std::array<std::string_view, kPhaseCount> kNames{
        "load",     "init", "begin",     "onEnable", "earlyTick", "tick",       "physicsTick", "postPhysics",
        "lateTick", "_end", "onDisable", "save",     "destroy",   "editorTick", "onReload"};
    return kNames[static_cast<std::size_t>(phase)];
}

std::string_view name_of(Role role) {
    constexpr std::array<std::string_view, kRoleCount> kNames{"",
                                                              "ModuleInit",
                                                              "Event",
                                                              "TimeEvent",
                                                              "PropertyGetter",
                                                              "PropertySetter",
                                                              "AnimCallback",
                                                              "ServerRemoteCall",
                                                              "ClientRemoteCall",
                                                              "AdminRemoteCall",
                                                              "InvokeEntry",
                                                              "Test"};
    return kNames[static_cast<std::size_t>(role)];
}

std::string to_string(const ValueType& type) {
    const std::string_view item = type.accepts ? type.accepts->name : name_of(type.kind);
    return std::string(item) + (type.array ? "[]" : "") + (type.nullable ? "?" : "");
}

bool TypeInfo::is_a(const TypeInfo& other) const { return this == &other || (base && base->is_a(other)); }

std::vector<const TypeInfo*> TypeInfo::levels() const {
    std::vector<const TypeInfo*> chain = base ? base->levels() : std::vector<const TypeInfo*>();
    chain.push_back(this);
    return chain;
}

const Field* TypeInfo::find_field(std::string_view field) const {
    const auto found = std::ranges::find(fields, without_member_prefix(field), &Field::name);
    if (found != fields.end()) return &*found;
    return base ? base->find_field(field) : nullptr;
}

const Method* TypeInfo::find_method(std::string_view method) const {
    const auto found = std::ranges::find(methods, method, &Method::name);
    if (found != methods.end()) return &*found;
    return base ? base->find_method(method) : nullptr;
}

} // namespace tutti
