#include "scene/extent.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

const Element* find_scalar(const Element& table, std::string_view key, Kind kind) {
    const Element* element = table.find(key);
    return element && element->scalar.kind() == kind ? element : nullptr;
}

std::size_t copies_of(const Element& node) {
    const Element* count = find_scalar(node, "count", Kind::Int);
    return count ? std::clamp<std::int64_t>(count->scalar.as<std::int64_t>(), 0, Extent::kMostNodes) : 1;
}

/// Of a node that is not the root, or of the deepest of its copies.
std::size_t depth_of(const Element& node) {
    std::size_t depth = 1;
    if (const Element* parent = find_scalar(node, "parent", Kind::String))
        if (const auto& path = parent->scalar.as<std::string>(); !path.empty())
            depth += 1 + std::ranges::count(path, '/');
    if (const Element* copies = node.find("copies"))
        for (const Element& copy : copies->children) depth = std::max(depth, depth_of(copy));
    return depth;
}

} // namespace

void require_prefab_depth(std::size_t depth) {
    if (depth > Extent::kDeepestPrefab)
        throw Error(fmt::format("prefabs are nested more than {} deep", Extent::kDeepestPrefab));
}

Extent measure_scene(const Element& root, const std::string& file,
                     const std::function<Extent(const std::string& path)>& of_prefab) {
    Extent whole;
    const Element* nodes = root.find("node");
    if (!nodes) return whole;
    int line = 0;
    try {
        for (const Element& node : nodes->children) {
            Extent part{.nodes = 1};
            if (const Element* prefab = find_scalar(node, "prefab", Kind::String)) {
                line = prefab->line;
                part = of_prefab(prefab->scalar.as<std::string>());
                if (part.excess) return part;
                require_prefab_depth(++part.prefab_depth);
            }
            line = node.line;
            const bool is_root = &node == &nodes->children.front();
            whole.nodes += (is_root ? 1 : copies_of(node)) * std::max<std::size_t>(part.nodes, 1);
            whole.node_depth = std::max(whole.node_depth, (is_root ? 0 : depth_of(node)) + part.node_depth);
            whole.prefab_depth = std::max(whole.prefab_depth, part.prefab_depth);
            if (whole.nodes > Extent::kMostNodes)
                throw Error(fmt::format("this makes more than {} nodes", Extent::kMostNodes));
            if (whole.node_depth > Extent::kDeepestNode)
                throw Error(fmt::format("this puts a node more than {} levels below the root", Extent::kDeepestNode));
        }
    } catch (const Error& failure) {
        whole.excess = Diagnostic{file, line, failure.what()};
    }
    return whole;
}

} // namespace tutti
