#pragma once

#include "editor/toml_patch.h"
#include "scene/blueprint.h"
#include "scene/tree.h"

#include <tutti/registry.h>

#include <map>

namespace tutti {

/// Who gives a node a setting. A later layer has the last word.
enum class Layer : std::uint8_t { Prefab, Table, Copy };

/// What a scene file says, and where: its tree without objects, scripts or anything that they have added.
/// A node's slot is one more than its place in the blueprint.
class Outline {
public:
    struct Statement {
        Layer layer = Layer::Prefab;
        Keys keys;        ///< As they are spelled, from the node's own table on.
        std::string path; ///< Of the property that they stand for.
        bool is_variable = false;
        bool is_reference = false; ///< Its value is a query, or an array of them.
        Value value;
        std::uint32_t depth = 0;
    };
    struct Settings {
        std::vector<Statement> statements;                  ///< By layer.
        std::vector<std::pair<Layer, std::string>> scripts; ///< In order.
    };
    struct Origin {
        std::uint32_t table = 0;
        Blueprint::Run run;
        const Settings* settings = nullptr;

        /// The node that the table, or this copy of it, names. The rest of the run is its prefab's.
        Slot top() const { return run.first + 1; }
        /// Where an edit to this node alone belongs.
        Layer own_layer() const { return run.copy ? Layer::Copy : Layer::Table; }
    };

    Outline(const Blueprint& blueprint, const Registry& types);

    const Origin& origin(Slot node) const { return origins_[node - 1]; }
    /// The way from a node's `[[node]]` to one of its settings. Throws Refusal if no path can name the node.
    Keys keys_of(Slot node, Layer layer, const Keys& setting) const;
    /// The path that names a node from one above it. Throws Refusal if a sibling's name hides it.
    std::string path_between(Slot top, Slot node) const;

    Tree tree;
    const std::vector<Blueprint::Source> tables;

private:
    std::vector<Origin> origins_;
    std::deque<Settings> settings_;
};

Keys keys_of_variable(std::string_view path);
/// What one of a statement's queries finds for a node; 0 for nothing.
Slot resolve(const Tree& tree, Slot node, const Outline::Statement& statement, const Value& query);
/// A query that a file can name a node by. Throws Refusal if all of them would find another node.
std::string query_for(const Tree& tree, Slot node);

} // namespace tutti
