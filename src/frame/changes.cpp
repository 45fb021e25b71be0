#include "frame/changes.h"

#include "scene/transform.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {

void Changes::settle() {
    parts_.mail.deliver();
    for (int pass = 0; pass < kMostPasses && !queue_.empty(); ++pass) {
        queue_.take(due_);
        for (const change::Any& due : due_) std::visit([this](const auto& held) { make(held); }, due);
        remove_all();
        parts_.mail.deliver();
    }
    parts_.learner.apply();
    parts_.journal.flush();
}

void Changes::make(const change::Remove& remove) {
    if (parts_.tree.contains(remove.node)) removals_.push_back(remove.node);
}

void Changes::make(const change::Move& move) {
    Tree& tree = parts_.tree;
    if (!tree.contains(move.node) || !tree.contains(move.parent)) return;
    const Slot top = move.node.slot;
    if (tree.is_within(move.parent.slot, top)) // Another move of this phase has put it there.
        return parts_.journal.write_fault(
            {Severity::Error, "tutti", tree.path(top),
             fmt::format("cannot be moved below its own descendant {}", tree.path(move.parent.slot))});

    if (move.keep_world) {
        const Transform space = world_transform(tree, move.parent.slot);
        for (Slot slot = top; slot; slot = tree.next_below(top, slot, !tree[slot].is_spatial)) {
            if (!tree[slot].is_spatial) continue;
            const Transform kept = space.localize(world_transform(tree, slot));
            auto& node = static_cast<Node3D&>(*tree[slot].object);
            node.position = kept.position; // Not by the setters, since it is too late to refuse.
            node.rotation = kept.rotation;
            node.scale = kept.scale;
        }
    }
    tree.move(top, move.parent.slot);
    for (Slot slot = top; slot; slot = tree.next_below(top, slot)) parts_.dependencies.note_change(slot);
    parts_.modules.reparented(*tree[top].object);
    parts_.lifecycle.update_activity(top);
}

void Changes::remove_all() {
    if (removals_.empty()) return;
    // A node below another that goes is taken along with it.
    const Tree& tree = parts_.tree;
    std::vector<NodeId> sorted = removals_;
    std::ranges::sort(sorted);
    std::erase_if(removals_, [&](NodeId top) {
        for (Slot above = tree[top.slot].parent; above; above = tree[above].parent)
            if (parts_.roster[above].doomed && std::ranges::binary_search(sorted, tree.id(above))) return true;
        return false;
    });
    erase(parts_.lifecycle.finish(removals_));
    removals_.clear();
}

void Changes::erase(std::span<const NodeId> nodes) {
    Roster& roster = parts_.roster;
    instances_.resize(roster.lanes().size());
    for (const NodeId node : nodes)
        roster.for_each_script(node.slot, [&](InstanceId id) { instances_[roster[node.slot].lane].push_back(id); });
    for (Lane& lane : roster.lanes()) {
        if (lane.scripts) lane.scripts->forget(nodes, instances_[lane.id]);
        instances_[lane.id].clear();
    }

    for (const NodeId node : nodes) {
        parts_.learner.erase(node.slot);
        parts_.dependencies.note_change(node.slot);
        parts_.schedule.erase(node.slot);
        parts_.placement.erase(node.slot);
        parts_.alarms.erase(node.slot);
        parts_.mail.erase(node);
        parts_.tags.erase(node.slot);
        parts_.poses.erase(node.slot);
        roster.erase(node.slot);
        parts_.tree.erase(node.slot);
    }
}

} // namespace tutti
