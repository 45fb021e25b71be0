// All that the API tells about one node.
#include "routes.h"

namespace tutti::inspector {
namespace {

Json property_json(Session& session, const Stage& stage, const Handhold& hold, const Value& value) {
    const auto reference = [&](NodeId node) -> Json {
        if (!stage.world.tree.contains(node)) return nullptr;
        return {{"id", stage.cast.ticket_of(node)}, {"path", stage.world.tree.path(node.slot)}};
    };
    const Field* field = hold.field;
    Json json = variable_json(field ? Variable{field->name, field->type, {}, field->description} : *hold.variable);
    if (field) json["group"] = field->group;
    json["readonly"] = (field && !field->set) || (session.is_editing() && !stage.why_unsaved(hold).empty());
    const bool has_default = !field || (field->set && !field->transient);
    json["default"] = value_json(has_default ? stage.inherited(hold, session.defaults) : value, reference);
    json["value"] = value_json(value, reference);
    return json;
}

} // namespace

std::vector<ListedScript> listed_scripts(const Stage& stage, Slot node) {
    std::vector<ListedScript> listed;
    const auto add = [&](const std::string& path, bool is_inherited) {
        const auto repeat = static_cast<std::uint32_t>(std::ranges::count(listed, path, &ListedScript::path));
        listed.push_back({path, repeat, is_inherited});
    };
    if (const Slot role = stage.role_of(node)) {
        const Outline::Origin& origin = stage.outline->origin(role);
        for (const auto& [layer, path] : origin.settings->scripts) add(path, layer < origin.own_layer());
    } else {
        Simulation& world = stage.world;
        world.roster.for_each_script(node, [&](InstanceId id) {
            add(world.scripts[world.roster.lane_of(node).instances[id].script].path, false);
        });
    }
    return listed;
}

Json report_on(Session& session, Slot node) {
    const Stage stage = session.stage();
    Simulation& world = stage.world;
    const std::vector<Handhold> holds = properties_of(world, node);
    const Values values = values_of(world, node);
    const auto properties = [&](const std::string& script, std::uint32_t repeat) {
        Json list = Json::array();
        for (std::size_t index = 0; index < holds.size(); ++index)
            if (const Property& property = holds[index].property;
                property.script == script && property.repeat == repeat && (holds[index].field || holds[index].variable))
                list.push_back(property_json(session, stage, holds[index], values[index]));
        return list;
    };

    Json scripts = Json::array();
    const std::vector<AttachedScript> attached = scripts_of(world, node);
    for (const ListedScript& script : listed_scripts(stage, node)) {
        const bool is_loaded = std::ranges::any_of(attached, [&](const AttachedScript& one) {
            return one.script->path == script.path && one.repeat == script.repeat;
        });
        scripts.push_back({{"path", script.path},
                           {"inherited", script.is_inherited},
                           {"loaded", is_loaded},
                           {"variables", properties(script.path, script.repeat)}});
    }

    const Slot role = stage.role_of(node);
    const Blueprint::Source* table = role ? &stage.outline->tables[stage.outline->origin(role).table] : nullptr;
    return {{"id", stage.ticket_of(node)},
            {"path", world.tree.path(node)},
            {"name", world.tree.name(node)},
            {"type", world.tree[node].type->name},
            {"enabled", world.tree[node].enabled},
            {"tags", world.tags.carried_by(node)},
            {"lane", world.roster[node].lane},
            {"prefab", table && !table->prefab.empty() ? Json(table->prefab) : Json()},
            {"copies", table && table->count > 0 ? Json(table->count) : Json()},
            {"locked", session.is_editing() && !role ? Json(stage.why_foreign(node)) : Json()},
            {"fields", properties({}, 0)},
            {"scripts", std::move(scripts)}};
}

} // namespace tutti::inspector
