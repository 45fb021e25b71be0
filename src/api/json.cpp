// The two things that tutti writes as JSON: a world's state and a script's schema.
#include "frame/simulation.h"

#include <tutti/asset.h>

#include <cmath>
#include <ostream>
#include <sstream>

#include <nlohmann/json.hpp>

namespace tutti {
namespace {

using Json = nlohmann::ordered_json;

std::string to_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// JSON has no word for a number that is not finite, and null would hide which it was.
Json number_json(double number) {
    if (!std::isfinite(number)) return std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf";
    const bool is_whole =
        number == std::floor(number) && std::abs(number) < 0x1p53 && !(number == 0 && std::signbit(number));
    return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json value_json(const Value& value, const Tree* tree) {
    Json json = Json::array();
    switch (value.kind()) {
    case Kind::Nil: return nullptr;
    case Kind::Bool: return value.as<bool>();
    case Kind::Int: return value.as<std::int64_t>();
    case Kind::Number: return number_json(value.number());
    case Kind::String: return value.as<std::string>();
    case Kind::Asset: return value.as<Asset>()->path;
    case Kind::Node:
        return tree && tree->contains(value.as<NodeId>()) ? Json(tree->path(value.as<NodeId>().slot)) : Json();
    case Kind::Table: break;
    default:
        for (int index = 0; index < component_count(value.kind()); ++index)
            json.push_back(number_json(value.components()[index]));
        return json;
    }

    const Table& table = value.table();
    for (const Value& item : table.items) json.push_back(value_json(item, tree));
    if (table.entries.empty()) return json;
    // Appended directly, since looking each key up first would take quadratic time.
    Json::object_t object;
    for (std::size_t index = 0; index < json.size(); ++index)
        object.emplace_back(std::to_string(index + 1), json[index]);
    for (const auto& [key, member] : table.entries) {
        const Json name = value_json(key, tree);
        object.emplace_back(name.is_string() ? name.get<std::string>() : to_text(name), value_json(member, tree));
    }
    return object;
}

Json script_json(Simulation& world, Lane& lane, InstanceId id) {
    const Script& script = world.scripts[lane.instances[id].script];
    const Values values = lane.scripts->variables(id);
    Json variables = Json::object();
    auto value = values.begin();
    for (const Variable& variable : script.schema.variables) {
        Json* place = &variables;
        std::istringstream path(variable.path);
        for (std::string part; std::getline(path, part, '/');) place = &(*place)[part];
        *place = value_json(*value++, &world.tree);
    }
    return {{"path", script.path}, {"vars", std::move(variables)}};
}

Json node_json(Simulation& world, Slot slot) {
    Node& node = *world.tree[slot].object;
    Json fields = Json::object();
    for (const TypeInfo* level : node.type().levels())
        for (const Field& field : level->fields)
            if (!field.transient) fields[field.name] = value_json(field.get(&node), &world.tree);

    Json scripts = Json::array();
    Lane& lane = world.roster.lane_of(slot);
    world.roster.for_each_script(slot, [&](InstanceId id) {
        if (lane.instances[id].attached) scripts.push_back(script_json(world, lane, id));
    });
    return {{"path", node.path()},
            {"type", node.type().name},
            {"enabled", node.enabled()},
            {"fields", std::move(fields)},
            {"scripts", std::move(scripts)}};
}

Json variable_json(const Variable& variable) {
    Json json{{"path", variable.path}, {"type", name_of(variable.type.kind)}, {"array", variable.type.array}};
    if (variable.type.accepts) json["accepts"] = variable.type.accepts->name;
    json["default"] = value_json(variable.initial, nullptr);
    if (variable.range) json["range"] = {number_json(variable.range->first), number_json(variable.range->second)};
    if (!variable.choices.empty()) json["choices"] = variable.choices;
    if (!variable.formerly.empty()) json["formerly"] = variable.formerly;
    if (!variable.tooltip.empty()) json["tooltip"] = variable.tooltip;
    return json;
}

} // namespace

void dump(World& world, std::ostream& out) {
    auto& simulation = static_cast<Simulation&>(world);
    simulation.require_alone("dump");
    const Tree& tree = simulation.tree;
    out << "{\"frame\": " << std::to_string(world.frame()) << ", \"nodes\": [";
    const char* separator = "\n  ";
    for (const Slot root : {tree.world_root, tree.global_root})
        for (Slot slot = root; slot; slot = tree.next_below(root, slot))
            if (slot != tree.global_root)
                out << std::exchange(separator, ",\n  ") << to_text(node_json(simulation, slot));
    out << "\n]}\n";
}

std::string to_json(const ScriptSchema& schema) {
    std::string text = "{\"functions\": " + to_text(schema.functions) + ", \"variables\": [";
    const char* separator = "\n  ";
    for (const Variable& variable : schema.variables)
        text += std::exchange(separator, ",\n  ") + to_text(variable_json(variable));
    return text + "\n]}\n";
}

} // namespace tutti
