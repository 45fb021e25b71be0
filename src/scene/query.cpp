// A name can be looked for by walking down from the asker, or by climbing from each node that has the name. The walk
// is quick for a gun in its turret and the climb for one player among thousands, so a lookup walks for as many steps
// as the name has bearers, and only then climbs.
#include "scene/query.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

std::string_view take_part(std::string_view& path) {
    const std::string_view part = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), part.size() + 1));
    return part;
}

Slot origin_of(const Tree& tree, Slot asker, const Query& query, Slot instance_root) {
    switch (query.origin) {
    case Query::Origin::InstanceRoot: return instance_root ? instance_root : tree.instance_root(asker);
    case Query::Origin::World: return tree.world_root;
    case Query::Origin::Global: return tree.global_root;
    default: return asker;
    }
}

/// Whether `slot` is at or below `top`, with no other instance's root between them.
bool is_visible(const Tree& tree, Slot slot, Slot top) {
    while (slot != top) {
        slot = tree[slot].parent;
        if (!slot || (tree[slot].is_instance && slot != top)) return false;
    }
    return true;
}

Slot first_named(const Tree& tree, Slot top, std::string_view name) {
    const Namesakes namesakes = tree.named(name);
    Slot slot = top;
    for (std::uint32_t step = 0; slot && step < namesakes.count; ++step) {
        if (tree[slot].name == tree[namesakes.first].name) return slot;
        slot = tree.next_below(top, slot, slot == top || !tree[slot].is_instance);
    }
    if (!slot) return 0;

    Slot first = 0;
    for (slot = namesakes.first; slot; slot = tree[slot].next_namesake)
        if (is_visible(tree, slot, top) && (!first || tree.precedes(slot, first))) first = slot;
    return first;
}

void collect_named(const Tree& tree, Slot top, std::string_view name, std::vector<Slot>& matches) {
    // Climbing also has to sort, so walking gets a longer turn here.
    constexpr std::size_t kStepsPerBearer = 8;
    const Namesakes namesakes = tree.named(name);
    const auto before = static_cast<std::ptrdiff_t>(matches.size());
    Slot slot = top;
    for (std::size_t step = 0; slot && step < kStepsPerBearer * namesakes.count; ++step) {
        if (tree[slot].name == tree[namesakes.first].name) matches.push_back(slot);
        slot = tree.next_below(top, slot);
    }
    if (!slot) return;

    matches.erase(matches.begin() + before, matches.end());
    for (slot = namesakes.first; slot; slot = tree[slot].next_namesake)
        if (tree.is_within(slot, top)) matches.push_back(slot);
    std::sort(matches.begin() + before, matches.end(),
              [&](Slot left, Slot right) { return tree.precedes(left, right); });
}

} // namespace

Query Query::parse(std::string_view text) {
    Query query{.path = text};
    if (const std::size_t scheme_end = text.find("://"); scheme_end != std::string_view::npos) {
        query.path.remove_prefix(scheme_end + 3);
        const std::string_view keyword = text.substr(0, scheme_end) == "node" ? take_part(query.path) : "";
        if (keyword == "root")
            query.origin = Origin::InstanceRoot;
        else if (keyword == "world")
            query.origin = Origin::World;
        else if (keyword == "global")
            query.origin = Origin::Global;
        else
            throw Error(fmt::format("\"{}\" is not a query: a URI starts with node://root, node://world or "
                                    "node://global",
                                    text));
    }
    if (text.empty()) throw Error("the query is empty");
    if (query.path.starts_with('/') || query.path.find("//") != std::string_view::npos)
        throw Error(fmt::format("the query \"{}\" has an empty part", text));
    return query;
}

Slot find_first(const Tree& tree, Slot asker, const Query& query, Slot instance_root) {
    Slot slot = origin_of(tree, asker, query, instance_root);
    for (std::string_view path = query.path; slot && !path.empty();) slot = first_named(tree, slot, take_part(path));
    return slot;
}

std::vector<Slot> find_all(const Tree& tree, Slot asker, const Query& query) {
    const Slot origin = origin_of(tree, asker, query, 0);
    if (!origin) return {};
    std::vector<Slot> matches{origin};
    for (std::string_view path = query.path; !path.empty();) {
        const std::string_view name = take_part(path);
        Slot searched = 0;
        for (const Slot top : std::exchange(matches, {})) {
            if (searched && tree.is_within(top, searched)) continue;
            collect_named(tree, top, name, matches);
            searched = top;
        }
    }
    return matches;
}

} // namespace tutti
