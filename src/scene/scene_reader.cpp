#include "scene/scene_reader.h"

#include "core/around.h"
#include "core/slots.h"
#include "core/suggest.h"
#include "scene/blueprints.h"

#include <charconv>
#include <set>

#include <fmt/format.h>

namespace tutti {
namespace {

using Entries = std::vector<Blueprint::Entry>;

struct Place {
    std::uint32_t index = 0;
    std::uint32_t depth = 0;
};

/// Finds entries by their path below the first, indexing them only once it is asked.
class PathIndex {
public:
    explicit PathIndex(const Entries& entries) : entries_(entries) {}

    /// Throws Error, with the nearest name, if there is none.
    Place find(std::string_view path) {
        for (; indexed_ < entries_.size(); ++indexed_)
            children_.emplace(std::pair(entries_[indexed_].parent, entries_[indexed_].name), indexed_);
        Place place;
        for (std::string_view rest = path; !rest.empty(); ++place.depth) {
            const std::string name(rest.substr(0, rest.find('/')));
            const auto child = children_.find({place.index, name});
            if (child == children_.end()) refuse(path, path.substr(0, path.size() - rest.size()), name, place.index);
            place.index = child->second;
            rest.remove_prefix(std::min(rest.size(), name.size() + 1));
        }
        return place;
    }

private:
    [[noreturn]] void refuse(std::string_view path, std::string_view found, const std::string& name,
                             std::uint32_t parent) const {
        if (found.empty() && name == entries_.front().name)
            throw Error(fmt::format("no node \"{}\": paths start below the root, so leave out \"{}\"", path, name));
        std::vector<std::string> paths;
        for (const auto& [child, index] : around(children_, {parent, name}))
            if (child.first == parent) paths.push_back(std::string(found) + child.second);
        throw Error(fmt::format("no node \"{}\"{}", path, did_you_mean(std::string(found) + name, paths)));
    }

    const Entries& entries_;
    std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> children_;
    std::uint32_t indexed_ = 1;
};

class SceneReader {
public:
    SceneReader(const SpecReader& specs, Blueprints& prefabs, Blueprint& blueprint)
        : specs_(specs), errors_(specs.errors()), prefabs_(prefabs), blueprint_(blueprint) {
        keys_.insert(keys_.end(), {"name", "type", "parent", "count", "prefab", "overrides", "copies"});
        copy_keys_.insert(copy_keys_.end(), {"name", "parent", "overrides", "removed"});
    }

    void read(const Element& root) {
        errors_.is_table(root, {"node"});
        const Element* nodes = root.find("node");
        if (!nodes || nodes->shape != Element::Shape::Array || nodes->children.empty())
            return errors_.report(nodes ? nodes->line : 1, "a scene is a list of [[node]] tables, and there is none");
        for (const Element& node : nodes->children) {
            if (node.shape != Element::Shape::Table) return errors_.report_mismatch(node, "a node", "a table");
            errors_.is_table(node, keys_);
            read_node(node);
        }
    }

private:
    void read_node(const Element& node) {
        const bool is_root = blueprint_.nodes.empty();
        const Place parent = is_root ? Place{Blueprint::kNoParent, 0} : parent_of(node);
        for (const char* key : {"parent", "count"})
            if (const Element* given = node.find(key); given && is_root)
                errors_.report(given->line, fmt::format("the first node is the root, which has no {}", key));

        Entries pattern = read_settings(node, is_root ? 0 : parent.depth + 1);
        pattern.front().is_instance |= is_root;
        pattern.front().namesakes_before = namesakes_[{parent.index, pattern.front().name}]++;

        const Element* count = is_root ? nullptr : node.find("count");
        const auto copies =
            static_cast<std::uint32_t>(count ? errors_.integer(*count, 0, Extent::kMostNodes).value_or(0) : 1);
        reserve_more(blueprint_.nodes, copies * pattern.size());

        const Element* prefab = node.find("prefab");
        blueprint_.sources.push_back({node.line, parent.index, count ? copies : 0,
                                      static_cast<std::uint32_t>(pattern.size()),
                                      prefab ? errors_.text(*prefab).value_or("") : ""});
        const std::map<std::uint32_t, const Element*> exceptions = read_copies(node, count ? copies : 0);
        for (std::uint32_t copy = 1; copy <= copies; ++copy) {
            if (const auto own = exceptions.find(copy); own != exceptions.end())
                append_exception(node, *own->second, parent, copy);
            else
                append(pattern, parent.index, count ? copy : 0);
        }
    }

    Entries read_settings(const Element& node, std::uint32_t depth, const Element* copy = nullptr) {
        // A node whose type or prefab is wrong still stands, so that its children cause no errors of their own.
        Entries pattern{{.spec = &blueprint_.specs.emplace_back(NodeSpec{.type = &specs_.types().get<Node>()})}};
        if (read_pattern(node, pattern))
            for (const Element* table : {&node, copy}) {
                if (!table) continue;
                specialize(pattern.front(), *table, depth, table == copy);
                if (const Element* overrides = table->find("overrides"))
                    read_overrides(*overrides, node, pattern, depth, table == copy);
            }
        if (!node.find("name") && !node.find("prefab")) errors_.report(node.line, "this node needs a name");
        read_name(node, pattern.front().name);
        return pattern;
    }

    std::map<std::uint32_t, const Element*> read_copies(const Element& node, std::uint32_t count) const {
        std::map<std::uint32_t, const Element*> by_number;
        const Element* copies = node.find("copies");
        if (!copies || !errors_.is_table(*copies)) return by_number;
        for (const Element& copy : copies->children) {
            std::uint32_t number = 0;
            std::from_chars(copy.key.data(), copy.key.data() + copy.key.size(), number);
            if (number == 0 || number > count || std::to_string(number) != copy.key)
                errors_.report(copy.line, fmt::format("there is no copy \"{}\": they are numbered from 1 to the "
                                                      "node's count",
                                                      copy.key));
            else if (errors_.is_table(copy, copy_keys_))
                by_number[number] = &copy;
        }
        return by_number;
    }

    /// For a copy that has settings of its own.
    void append_exception(const Element& node, const Element& copy, Place parent, std::uint32_t number) {
        if (const Element* removed = copy.find("removed"); removed && errors_.flag(*removed).value_or(false)) return;
        const bool has_own_parent = copy.find("parent") != nullptr;
        if (has_own_parent) parent = parent_of(copy);
        append(read_settings(node, parent.depth + 1, &copy), parent.index, number);
        Blueprint::Run& run = blueprint_.sources.back().runs.back();
        run.has_own_parent = has_own_parent;
        read_name(copy, blueprint_.nodes[run.first].name);
    }

    Place parent_of(const Element& node) {
        Place place;
        const Element* parent = node.find("parent");
        if (const auto path = parent ? errors_.text(*parent) : std::nullopt) {
            try {
                place = paths_.find(*path);
            } catch (const Error& failure) {
                errors_.report(parent->line,
                               fmt::format("unknown parent: above this line there is {}", failure.what()));
            }
        }
        return place;
    }

    bool read_pattern(const Element& node, Entries& pattern) {
        const Element* prefab = node.find("prefab");
        const Element* type = node.find("type");
        if ((prefab && !errors_.text(*prefab)) || (type && !errors_.text(*type))) return false;
        if (prefab && !read_prefab(*prefab, pattern)) return false;
        return !type || errors_.attempt(type->line, [&] {
            const TypeInfo& named = specs_.types().get(type->scalar.as<std::string>(), Kind::Node);
            if (!prefab) blueprint_.specs.back().type = &named;
            if (pattern.front().spec->type != &named)
                throw Error(fmt::format("the prefab's root is a {}, and its type cannot be changed to {}",
                                        pattern.front().spec->type->name, named.name));
        });
    }

    bool read_prefab(const Element& prefab, Entries& pattern) {
        const auto& path = prefab.scalar.as<std::string>();
        return !broken_prefabs_.contains(path) && errors_.attempt(prefab.line, [&] {
            try {
                pattern = prefabs_.of_file(path).nodes;
            } catch (const LoadError&) {
                broken_prefabs_.insert(path); // Its errors are the same for each use.
                throw;
            }
        });
    }

    void read_name(const Element& node, std::string& name) const {
        const Element* given = node.find("name");
        if (const auto text = given ? errors_.text(*given) : std::nullopt)
            errors_.attempt(given->line, [&] { require_node_name(name = *text); });
    }

    void read_overrides(const Element& overrides, const Element& node, Entries& pattern, std::uint32_t depth,
                        bool is_of_one_copy) {
        if (!node.find("prefab")) return errors_.report(overrides.line, "overrides need a prefab");
        if (!errors_.is_table(overrides)) return;
        PathIndex inside(pattern);
        for (const Element& changes : overrides.children)
            specs_.misfits().attempt(changes.line, [&] {
                const Place place = inside.find(changes.key);
                if (errors_.is_table(changes, SpecReader::keys()))
                    specialize(pattern[place.index], changes, depth + place.depth, is_of_one_copy);
            });
    }

    void specialize(Blueprint::Entry& entry, const Element& table, std::uint32_t depth, bool is_of_one_copy) {
        NodeSpec& spec = blueprint_.specs.emplace_back(*entry.spec);
        spec.base = entry.spec;
        spec.file = blueprint_.file;
        spec.is_of_one_copy = is_of_one_copy;
        specs_.read(table, depth, spec);
        entry.spec = &spec;
    }

    void append(const Entries& pattern, std::uint32_t parent, std::uint32_t copy) {
        const auto first = static_cast<std::uint32_t>(blueprint_.nodes.size());
        for (const Blueprint::Entry& entry : pattern) blueprint_.nodes.emplace_back(entry).parent += first;
        blueprint_.nodes[first].parent = parent;
        if (copy) blueprint_.nodes[first].name += fmt::format("_{}", copy);
        blueprint_.sources.back().runs.push_back({first, copy});
    }

    const SpecReader& specs_;
    const ElementReader& errors_;
    Blueprints& prefabs_;
    Blueprint& blueprint_;
    PathIndex paths_{blueprint_.nodes};
    std::map<std::pair<std::uint32_t, std::string>, std::uint16_t> namesakes_;
    std::set<std::string> broken_prefabs_;
    std::vector<std::string> keys_ = SpecReader::keys(), copy_keys_ = keys_;
};

} // namespace

void read_scene(const Element& root, const SpecReader& specs, Blueprints& prefabs, Blueprint& blueprint) {
    SceneReader(specs, prefabs, blueprint).read(root);
}

} // namespace tutti
