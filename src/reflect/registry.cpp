#include <tutti/registry.h>

#include "core/suggest.h"
#include "core/text.h"
#include "reflect/members.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

/// Scripts write these names bare, as in `self.health` and `M.target = Enemy3D`.
void require_identifier(std::string_view name) {
    if (!is_identifier(name))
        throw Error(fmt::format("cannot register \"{}\": a name is made of letters, digits and _", name));
}

void require_new_member(const TypeInfo& type, std::string_view name) {
    require_identifier(name);
    if (std::ranges::count(type.fields, name, &Field::name) + std::ranges::count(type.methods, name, &Method::name) > 0)
        throw Error(fmt::format("{} already has a member \"{}\"", type.name, name));
}

} // namespace

TypeInfo& Registry::add(std::string name, Kind kind, const TypeInfo* base) {
    require_identifier(name);
    return declare(std::move(name), kind, base);
}

TypeInfo& Registry::declare(std::string name, Kind kind, const TypeInfo* base) {
    if (closed_) throw Error(fmt::format("cannot register {}: register all types before loading anything", name));
    if (find(name)) throw Error(fmt::format("there is already a type named {}", name));
    const auto index = static_cast<std::uint32_t>(types_.size());
    TypeInfo& type = types_.emplace_back(TypeInfo{.name = std::move(name), .index = index, .kind = kind, .base = base});
    type.is_watched = base && base->is_watched;
    by_name_[type.name] = &type;
    return type;
}

void Registry::asset(std::string name, std::vector<std::string> extensions, decltype(TypeInfo::load) load,
                     std::string_view base) {
    const TypeInfo* base_type = name == base ? nullptr : &get(base, Kind::Asset);
    TypeInfo& type = add(std::move(name), Kind::Asset, base_type);
    type.extensions = std::move(extensions);
    type.load = std::move(load);
}

const TypeInfo* Registry::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

const TypeInfo& Registry::get(std::string_view name, Kind kind) const {
    if (const TypeInfo* type = find(name); type && type->kind == kind) return *type;
    for (const Absence& absence : absences_)
        if (absence.name == name && absence.kind == kind) throw Error(absence.reason);
    std::vector<std::string> names;
    for (const TypeInfo& type : types_)
        if (type.kind == kind) names.push_back(type.name);
    throw Error(fmt::format("unknown type \"{}\"{}", name, did_you_mean(name, names)));
}

const TypeInfo& Registry::get(std::type_index type) const {
    const auto found = by_cpp_type_.find(type);
    if (found == by_cpp_type_.end()) throw Error(fmt::format("the C++ type {} is not registered", type.name()));
    return *found->second;
}

namespace detail {

Table read_record(const TypeInfo& type, void* object) {
    Table record;
    for (const Field& field : type.fields) record.entries.emplace_back(field.name, field.get(object));
    return record;
}

void write_record(const TypeInfo& type, void* object, const Table& record) {
    for (const Field& field : type.fields)
        if (const Value* value = record.find(field.name); value && field.set) field.set(object, *value);
}

void MemberList::add(Field field) {
    field.name = std::string(without_member_prefix(field.name));
    field.group = group_;
    require_new_member(type_, field.name);
    field_ = &type_.fields.emplace_back(std::move(field));
    description_ = &field_->description;
    reach_ = &field_->reach;
}

void MemberList::add(Method method) {
    require_new_member(type_, method.name);
    Method& added = type_.methods.emplace_back(std::move(method));
    field_ = nullptr;
    description_ = &added.description;
    reach_ = &added.reach;
}

void MemberList::add(Phase phase, Hook hook) {
    Hook& place = type_.hooks[static_cast<std::size_t>(phase)];
    if (place.invoke) throw Error(fmt::format("{} already has a function for {}", type_.name, name_of(phase)));
    place = std::move(hook);
    field_ = nullptr;
    description_ = nullptr;
    reach_ = &place.reach;
}

void MemberList::describe(std::string text) {
    if (!description_) throw Error("describe() must follow a type, a field or a method");
    *description_ = std::move(text);
}

void MemberList::set_reach(Reach reach) {
    if (!reach_) throw Error("local() must follow a property, a method or a lifecycle function");
    *reach_ = reach;
}

void MemberList::set_accepted(std::string_view type) {
    if (!field_ || (field_->type.kind != Kind::Node && field_->type.kind != Kind::Asset))
        throw Error("accepts() must follow a node or asset field");
    field_->type.accepts = &registry_.get(type, field_->type.kind);
}

void MemberList::set_transient() {
    if (!field_) throw Error("transient() must follow a field");
    field_->transient = true;
}

} // namespace detail
} // namespace tutti
