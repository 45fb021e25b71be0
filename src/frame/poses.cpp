#include "frame/poses.h"

#include "scene/transform.h"

#include <cstring>

namespace tutti {

void Poses::enable() {
    if (!poses_.empty()) return;
    poses_.resize(1);
    capture_all();
}

void Poses::make_room() {
    poses_.resize(tree_.extent());
    state_.poses = poses_.data();
}

void Poses::capture_all() {
    if (poses_.empty()) return;
    make_room();
    pool_.for_each_range(poses_.size(), kNodesWorthAJob, [&](std::size_t first, std::size_t end) {
        for (std::size_t slot = first; slot < end; ++slot) capture(static_cast<Slot>(slot));
    });
}

void Poses::capture_new(std::span<const NodeId> nodes) {
    if (poses_.empty()) return;
    make_room();
    for (const NodeId node : nodes) capture(node.slot);
}

void Poses::capture(Slot slot) {
    static_assert(sizeof(Transform) == sizeof(Pose::local));
    if (!tree_[slot].is_spatial) return;
    const Transform local = static_cast<const Node3D&>(*tree_[slot].object).transform();
    const Transform world = world_transform(tree_, slot);
    std::memcpy(poses_[slot].local, &local, sizeof local);
    std::memcpy(poses_[slot].world, &world, sizeof world);
    poses_[slot].generation = tree_.id(slot).generation;
}

void Poses::erase(Slot slot) {
    if (slot < poses_.size()) poses_[slot].generation = 0;
}

} // namespace tutti
