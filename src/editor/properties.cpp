#include "editor/properties.h"

#include "core/suggest.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

void require_allowed(const Variable& variable, const Value& value) {
    if (value.kind() == Kind::Table)
        for (const Value& item : value.table().items) require_allowed(variable, item);
    if (value.kind() == Kind::Int && std::abs(value.number()) > 0x1p53)
        throw Error(fmt::format("{} is too large for a script, whose whole numbers end at 2^53", to_string(value)));
    if (variable.range && value.is_numeric() &&
        !(value.number() >= variable.range->first && value.number() <= variable.range->second))
        throw Error(fmt::format("{} takes {} to {}, not {}", variable.path, variable.range->first,
                                variable.range->second, to_string(value)));
    if (!variable.choices.empty() && value.kind() == Kind::String &&
        std::ranges::count(variable.choices, value.as<std::string>()) == 0)
        throw Error(fmt::format("{} takes one of {}, not {}", variable.path, fmt::join(variable.choices, ", "),
                                to_string(value)));
}

template <class Test>
Handhold find_where(Simulation& world, Slot node, std::string_view path, const Test& is_candidate) {
    std::vector<std::string> names;
    std::optional<Handhold> heir;
    for (Handhold& hold : properties_of(world, node)) {
        if (!is_candidate(hold.property)) continue;
        if (hold.property.path == (hold.field ? without_member_prefix(path) : path)) return std::move(hold);
        if (!heir && hold.variable && std::ranges::count(hold.variable->formerly, path) > 0) heir = hold;
        names.push_back(hold.property.path);
    }
    if (heir) return std::move(*heir);
    throw Error(fmt::format("{} has no such field or variable as \"{}\"{}", world.tree.path(node), path,
                            did_you_mean(path, names)));
}

template <class Visit>
void for_each_field(const TypeInfo& type, const Visit& visit) {
    if (type.base) for_each_field(*type.base, visit);
    for (const Field& field : type.fields) visit(field);
}

} // namespace

std::vector<AttachedScript> scripts_of(Simulation& world, Slot node) {
    std::vector<AttachedScript> scripts;
    world.roster.for_each_script(node, [&](InstanceId id) {
        const Instance& instance = world.roster.lane_of(node).instances[id];
        const Script* script = &world.scripts[instance.script];
        const auto repeat = static_cast<std::uint32_t>(std::ranges::count(scripts, script, &AttachedScript::script));
        if (instance.attached) scripts.push_back({id, script, repeat});
    });
    return scripts;
}

std::vector<Handhold> properties_of(Simulation& world, Slot node) {
    std::vector<Handhold> holds{{node, {std::string(kSwitch)}, {Kind::Bool}}};
    for_each_field(*world.tree[node].type, [&](const Field& field) {
        holds.push_back({node, {field.name}, field.type, &field});
    });
    for (const auto& [instance, script, repeat] : scripts_of(world, node))
        for (const Variable& variable : script->schema.variables)
            holds.push_back({node, {variable.path, script->path, repeat}, variable.type, nullptr, &variable, instance});
    return holds;
}

Values values_of(Simulation& world, Slot node) {
    Values values{world.tree[node].enabled};
    for_each_field(*world.tree[node].type,
                   [&](const Field& field) { values.push_back(field.get(world.tree[node].object)); });
    for (const AttachedScript& attached : scripts_of(world, node))
        std::ranges::move(world.roster.lane_of(node).scripts->variables(attached.instance), std::back_inserter(values));
    return values;
}

Handhold find_property(Simulation& world, Slot node, const Property& property) {
    return find_where(world, node, property.path, [&](const Property& other) {
        return other.script == property.script && other.repeat == property.repeat;
    });
}

Handhold find_property(Simulation& world, Slot node, std::string_view name) {
    return find_where(world, node, name, [](const Property&) { return true; });
}

Value checked(Simulation& world, const Handhold& hold, Value value) {
    if (hold.field && !hold.field->set) throw Error(fmt::format("{} is read-only", hold.property.path));
    if (!conform(value, hold.type, world.tree))
        throw Error(describe_mismatch(hold.property.path, hold.type, value, world.tree));
    if (value == Quat(0, 0, 0, 0))
        throw Error(fmt::format("{} takes a rotation, which is never all zeros", hold.property.path));
    if (hold.variable) require_allowed(*hold.variable, value);
    return value;
}

void write(Simulation& world, const Handhold& hold, const Value& value) {
    Node& node = *world.tree[hold.node].object;
    if (hold.field) return set_field(*hold.field, &node, value, world.tree);
    if (!hold.variable) return node.set_enabled(value.as<bool>());
    if (!world.roster.lane_of(hold.node).scripts->set(hold.instance, hold.property.path, value))
        throw Error(fmt::format("{} has dropped its variable \"{}\"", hold.property.script, hold.property.path));
}

Value Defaults::of(const Simulation& world, const Handhold& hold) {
    if (!hold.field) return hold.variable ? hold.variable->initial : true;
    const TypeInfo& type = *world.tree[hold.node].type;
    if (!showroom_)
        showroom_ = std::make_unique<Simulation>(setup_, WorldOptions{.log = {}, .kind = WorldKind::Editor});
    Node*& sample = samples_[&type];
    if (!sample) {
        Builder::Draft draft;
        showroom_->builder.construct(draft, showroom_->blueprints.of_type(type), 0);
        sample = showroom_->tree[draft.slots.front()].object;
    }
    return hold.field->get(sample);
}

} // namespace tutti
