#include "editor/stage.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

/// What `change` makes of a value, or of each item of an array.
template <class Change>
Value map_items(const Value& value, const Change& change) {
    if (value.kind() != Kind::Table) return change(value);
    Table items;
    for (const Value& item : value.table().items) items.items.push_back(change(item));
    return items;
}

/// A file's value goes to the first script that declares its name.
const AttachedScript* first_to_declare(const std::vector<AttachedScript>& scripts, const std::string& path) {
    const auto found = std::ranges::find_if(scripts, [&](const AttachedScript& attached) {
        return std::ranges::count(attached.script->schema.variables, path, &Variable::path) > 0;
    });
    return found == scripts.end() ? nullptr : &*found;
}

} // namespace

Slot Stage::node_of(Ticket ticket) const {
    const NodeId node = cast.node_of(ticket);
    return world.tree.contains(node) ? node.slot : 0;
}

std::string Stage::why_foreign(Slot node) const {
    if (role_of(node)) return {};
    const bool is_global = world.tree.is_within(node, world.tree.global_root);
    return world.tree.path(node) + (is_global ? " is a global node; open its prefab to edit it"
                                              : " was made by a script, so the scene's file does not hold it");
}

Slot Stage::require_role(Slot node) const {
    if (!role_of(node)) throw Refusal(why_foreign(node));
    return role_of(node);
}

std::string Stage::why_unsaved(const Handhold& hold) const {
    const std::string& path = hold.property.path;
    if (hold.field && hold.field->transient) return path + " follows from other values, so it is not saved";
    if (!hold.variable) return {};
    const std::vector<AttachedScript> scripts = scripts_of(world, hold.node);
    const AttachedScript& first = *first_to_declare(scripts, path);
    if (first.instance == hold.instance) return {};
    return fmt::format("{} declares {} first, and so gets the value that a file gives", first.script->path, path);
}

void Stage::require_saved(const Handhold& hold) const {
    require_role(hold.node);
    if (const std::string reason = why_unsaved(hold); !reason.empty()) throw Refusal(reason);
}

std::optional<Value> Stage::stated(const Handhold& hold, Layer last) const {
    const Slot role = role_of(hold.node);
    const Outline::Statement* found = nullptr;
    for (const Outline::Statement& statement : outline->origin(role).settings->statements)
        if (statement.layer <= last && statement.path == hold.property.path &&
            statement.is_variable == (hold.variable != nullptr))
            found = &statement;
    if (!found || !why_unsaved(hold).empty()) return std::nullopt;

    // Scripts may have moved the world's nodes or added to them, but only the world has the global ones.
    const auto node_for = [&](const Value& query) {
        const Slot target = tutti::resolve(outline->tree, role, *found, query);
        return target ? Value(cast.player_of(target)) : find_global(query);
    };
    Value value = found->is_reference ? map_items(found->value, node_for) : found->value;
    return conform(value, hold.type, world.tree) ? std::optional(std::move(value)) : std::nullopt;
}

Value Stage::inherited(const Handhold& hold, Defaults& defaults) const {
    if (role_of(hold.node))
        if (auto value = stated(hold, own_layer(hold.node) == Layer::Copy ? Layer::Table : Layer::Prefab))
            return std::move(*value);
    return defaults.of(world, hold);
}

Value Stage::find_global(const Value& query) const {
    const Slot found = tutti::resolve(world.tree, world.tree.global_root, {}, query);
    return found ? Value(world.tree.id(found)) : Value();
}

Value Stage::written(const Handhold& hold, const Value& value) const {
    require_saved(hold);
    if (hold.field && hold.field->storage == Storage::F32 && value.is_numeric())
        return shortest_for(static_cast<float>(value.number()));
    // A whole number goes without its point, so that it still loads if the variable becomes an int.
    if (hold.type.kind == Kind::Number)
        return map_items(value, [&](Value item) { return conform(item, {Kind::Int}, world.tree), item; });
    if (hold.type.kind != Kind::Node) return value;
    return map_items(value, [&](const Value& item) -> Value {
        if (item.is_nil() || !world.tree.contains(item.as<NodeId>())) return {};
        const Slot node = item.as<NodeId>().slot;
        if (world.tree.is_within(node, world.tree.global_root)) return query_for(world.tree, node);
        return query_for(outline->tree, require_role(node));
    });
}

Tuning Stage::tuning_of(const Handhold& hold, const Value& value) const {
    written(hold, value); // For its refusals.
    Value portable = value;
    if (hold.type.kind == Kind::Node)
        portable = map_items(value, [&](const Value& item) -> Value {
            const bool is_of_scene = !item.is_nil() && cast.role_of(item.as<NodeId>());
            return is_of_scene ? cast.ticket_of(item.as<NodeId>()) : written(hold, item);
        });
    return {ticket_of(hold.node), hold.property, std::move(portable)};
}

std::pair<Handhold, Value> Stage::resolve(const Tuning& tuning) const {
    const Slot node = node_of(tuning.node);
    if (!node) throw Error("its node is gone");
    const Handhold hold = find_property(world, node, tuning.property);
    if (hold.type.kind != Kind::Node) return {hold, tuning.value};
    return {hold, map_items(tuning.value, [&](const Value& item) {
                return item.kind() == Kind::Int ? Value(cast.node_of(item.as<std::int64_t>())) : find_global(item);
            })};
}

std::vector<Keys> Stage::spellings_of(const Handhold& hold, Layer layer) const {
    const std::string& path = hold.property.path;
    std::vector<Keys> spellings{{path}};
    if (hold.field) spellings = {{"fields", path}, {"fields", "m_" + path}};
    if (hold.variable) {
        spellings = {keys_of_variable(path)};
        const std::vector<AttachedScript> scripts = scripts_of(world, hold.node);
        for (const std::string& former : hold.variable->formerly)
            if (!first_to_declare(scripts, former)) spellings.push_back(keys_of_variable(former));
    }
    for (Keys& keys : spellings) keys = outline->keys_of(role_of(hold.node), layer, keys);
    return spellings;
}

void Stage::write_setting(SceneText& text, const Handhold& hold, Layer layer, const Value& written) const {
    const std::size_t table = outline->origin(role_of(hold.node)).table;
    std::vector<Keys> spellings = spellings_of(hold, layer);
    // A field keeps the spelling that it has. A variable's former name will not be understood for ever.
    if (hold.field && text.has(table, spellings.back())) std::swap(spellings.front(), spellings.back());
    text.set(table, spellings.front(), written);
    for (const Keys& other : std::span(spellings).subspan(1)) text.erase(table, other);
}

void Stage::erase_setting(SceneText& text, const Handhold& hold, Layer layer) const {
    for (const Keys& keys : spellings_of(hold, layer)) text.erase(outline->origin(role_of(hold.node)).table, keys);
}

bool Stage::has_setting(const SceneText& text, const Handhold& hold, Layer layer) const {
    const std::size_t table = outline->origin(role_of(hold.node)).table;
    return std::ranges::any_of(spellings_of(hold, layer), [&](const Keys& keys) { return text.has(table, keys); });
}

} // namespace tutti
