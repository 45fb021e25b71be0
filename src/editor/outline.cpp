#include "editor/outline.h"

#include "core/text.h"
#include "scene/query.h"

#include <tutti/workspace.h>

#include <fmt/format.h>

namespace tutti {
namespace {

template <class Item>
std::span<const Item> added(const NodeSpec& spec, std::vector<Item> NodeSpec::*list) {
    return std::span(spec.*list).subspan((spec.base->*list).size());
}

void gather(const NodeSpec& spec, const std::string& file, Outline::Settings& settings) {
    if (!spec.base) return;
    gather(*spec.base, file, settings);
    const Layer layer = spec.file != file ? Layer::Prefab : spec.is_of_one_copy ? Layer::Copy : Layer::Table;
    auto& statements = settings.statements;

    if (spec.enabled != spec.base->enabled)
        statements.push_back({layer, {"enabled"}, "enabled", false, false, spec.enabled});
    for (const FieldSetting& given : added(spec, &NodeSpec::fields))
        statements.push_back({layer,
                              {"fields", given.key},
                              given.field->name,
                              false,
                              given.field->type.kind == Kind::Node,
                              given.value,
                              given.depth});
    for (const VariableSetting& given : added(spec, &NodeSpec::variables))
        statements.push_back({layer, keys_of_variable(given.key), given.variable->path, true,
                              given.variable->type.kind == Kind::Node, given.value, given.depth});
    for (const Setting& given : added(spec, &NodeSpec::undeclared_references))
        statements.push_back({layer, keys_of_variable(given.key), {}, true, true, given.value, given.depth});
    if (const auto partners = added(spec, &NodeSpec::interacts_with); !partners.empty()) {
        Table queries;
        for (const Setting& partner : partners) queries.items.push_back(partner.value);
        statements.push_back({layer, {"interacts_with"}, {}, false, true, std::move(queries), partners.front().depth});
    }
    for (const std::string& script : added(spec, &NodeSpec::script_paths)) settings.scripts.emplace_back(layer, script);
}

} // namespace

Outline::Outline(const Blueprint& blueprint, const Registry& types)
    : tree(types.get<Node3D>()), tables(blueprint.sources) {
    tree.reserve(blueprint.nodes.size());
    origins_.reserve(blueprint.nodes.size());
    std::unordered_map<const NodeSpec*, const Settings*> known;
    for (std::uint32_t table = 0; table < tables.size(); ++table)
        for (const Blueprint::Run& run : tables[table].runs)
            for (const Blueprint::Entry& entry :
                 std::span(blueprint.nodes).subspan(run.first, tables[table].run_length)) {
                const Slot slot = tree.add(*entry.spec->type, entry.name, entry.parent + 1);
                tree[slot].is_instance = entry.is_instance;
                const Settings*& settings = known[entry.spec];
                if (!settings) {
                    gather(*entry.spec, blueprint.file, settings_.emplace_back());
                    settings = &settings_.back();
                }
                origins_.push_back({table, run, settings});
            }
    tree.world_root = 1;
}

Keys Outline::keys_of(Slot node, Layer layer, const Keys& setting) const {
    const Origin& from = origin(node);
    Keys keys;
    if (layer == Layer::Copy) keys = {"copies", std::to_string(from.run.copy)};
    if (node != from.top()) keys.insert(keys.end(), {"overrides", path_between(from.top(), node)});
    keys.insert(keys.end(), setting.begin(), setting.end());
    return keys;
}

std::string Outline::path_between(Slot top, Slot node) const {
    for (Slot slot = node; slot != top; slot = tree[slot].parent)
        for (Slot other = tree[tree[slot].parent].first_child; other != slot; other = tree[other].next)
            if (tree[other].name == tree[slot].name)
                throw Refusal(fmt::format("two nodes are both {}, and a file can name only the first; rename one",
                                          tree.path(slot)));
    return node == top ? "" : tree.path(node).substr(tree.path(top).size() + 1);
}

Keys keys_of_variable(std::string_view path) {
    Keys keys{"vars"};
    for (const std::string_view part : split(path, '/')) keys.emplace_back(part);
    return keys;
}

Slot resolve(const Tree& tree, Slot node, const Outline::Statement& statement, const Value& query) {
    if (query.is_nil()) return 0;
    Slot file_root = node;
    for (std::uint32_t level = 0; level < statement.depth; ++level) file_root = tree[file_root].parent;
    return find_first(tree, node, Query::parse(query.as<std::string>()), file_root);
}

std::string query_for(const Tree& tree, Slot node) {
    const bool is_global = tree.global_root && tree.is_within(node, tree.global_root);
    const Slot root = is_global ? tree.global_root : tree.world_root;
    const std::string path = tree.path(node);
    // Each part of a query is looked for at any depth, so a namesake can take it astray where a shorter one does not.
    for (std::size_t start = tree.name(root).size(); start != std::string::npos; start = path.find('/', start + 1)) {
        std::string query = (is_global ? "node://global" : "node://root") + path.substr(start);
        if (find_first(tree, root, Query::parse(query)) == node) return query;
    }
    throw Refusal(fmt::format("no query finds {}, since a node of the same name comes first; rename one", path));
}

} // namespace tutti
