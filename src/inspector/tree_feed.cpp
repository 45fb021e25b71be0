#include "tree_feed.h"

#include <algorithm>

namespace tutti::inspector {
namespace {

TreeFeed::Row row_of(const Stage& stage, Slot slot) {
    constexpr std::uint64_t kLast = 1ULL << 52U;
    const Tree& tree = stage.world.tree;
    const NodeRecord& node = tree[slot];
    const bool is_foreign = stage.outline && !stage.role_of(slot) && !tree.is_within(slot, tree.global_root);
    return {stage.ticket_of(slot),
            node.parent ? stage.ticket_of(node.parent) : 0,
            slot == tree.global_root ? kLast : node.sibling_order,
            tree.name(slot),
            node.type,
            (node.enabled ? TreeFeed::kEnabled : 0U) | (node.is_instance ? TreeFeed::kInstance : 0U) |
                (stage.world.roster.gate(slot).instance ? TreeFeed::kScripted : 0U) |
                (is_foreign ? TreeFeed::kForeign : 0U)};
}

} // namespace

std::uint64_t TreeFeed::revision(const Tree& tree) { return highest_told_ = offset_ + tree.revision(); }

TreeFeed::News TreeFeed::news(const Stage& stage, std::optional<std::uint64_t> since) {
    Tree& tree = stage.world.tree;
    News news{revision(tree)};
    news.is_complete = !tree.touched || !since || *since > news.revision || news.revision - *since > touched_.size();
    tree.touched = &touched_;
    if (news.is_complete) {
        news.rows.reserve(tree.size());
        for (const Slot root : {tree.world_root, tree.global_root})
            for (Slot slot = root; slot; slot = tree.next_below(root, slot))
                if (slot != tree.global_root || tree[slot].first_child) news.rows.push_back(row_of(stage, slot));
        return news;
    }

    std::vector<NodeId> nodes(touched_.end() - static_cast<std::ptrdiff_t>(news.revision - *since), touched_.end());
    std::ranges::sort(nodes);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    if (std::ranges::any_of(nodes, [&](NodeId node) { return tree[node.slot].parent == tree.global_root; }))
        news.rows.push_back(row_of(stage, tree.global_root)); // It is left out while it has no children.
    for (const NodeId node : nodes) {
        if (tree.contains(node))
            news.rows.push_back(row_of(stage, node.slot));
        else
            news.removed.push_back(stage.cast.ticket_of(node));
    }
    return news;
}

void TreeFeed::trim(Tree& tree) {
    constexpr std::size_t kAlwaysWorthKeeping = 4096;
    if (touched_.size() <= std::max(kAlwaysWorthKeeping, 2 * tree.size())) return;
    tree.touched = nullptr;
    touched_.clear();
}

void TreeFeed::start_over(Tree& tree) {
    tree.touched = nullptr;
    touched_.clear();
    offset_ = highest_told_ + 1 - tree.revision();
}

} // namespace tutti::inspector
