#pragma once

#include "frame/roster.h"
#include "jobs/pool.h"

namespace tutti {

/// Every Node3D's transform as it was when the frame began, for `snapshot()`. A world whose scripts never ask for
/// one keeps none.
class Poses {
public:
    Poses(const Tree& tree, Roster& roster, Pool& pool) : tree_(tree), state_(roster.state()), pool_(pool) {}

    // These need the world to themselves.
    void enable();
    void capture_all();
    /// A node that is made during a frame is seen as it was made.
    void capture_new(std::span<const NodeId> nodes);
    void erase(Slot slot);

private:
    static constexpr std::size_t kNodesWorthAJob = 2048;

    void make_room();
    void capture(Slot slot);

    const Tree& tree_;
    WorldState& state_;
    Pool& pool_;
    std::vector<Pose> poses_; ///< By slot. Empty until enabled.
};

} // namespace tutti
