// The two things that tutti writes as JSON: a world's state and a script's schema.
#include "frame/simulation.h"
#include "scene/value_json.h"

#include <ostream>
#include <sstream>

#include <nlohmann/json.hpp>

namespace tutti {
namespace {

Json dumped(const Value& value, const Tree& tree) {
    return value_json(value, [&](NodeId node) { return tree.contains(node) ? Json(tree.path(node.slot)) : Json(); });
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
        *place = dumped(*value++, world.tree);
    }
    return {{"path", script.path}, {"vars", std::move(variables)}};
}

Json node_json(Simulation& world, Slot slot) {
    Node& node = *world.tree[slot].object;
    Json fields = Json::object();
    for (const TypeInfo* level : node.type().levels())
        for (const Field& field : level->fields)
            if (!field.transient) fields[field.name] = dumped(field.get(&node), world.tree);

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
