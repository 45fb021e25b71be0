#pragma once

#include "frame/schedule.h"

#include <set>

namespace tutti {

/// Suspending is the slow way across lanes, so this watches who does it and rearranges them. A node whose fields many
/// read is frozen: all lanes may read it at once, and it ticks in the serial part. A node that keeps reaching across
/// moves to the serial part. Both are undone when no longer used.
///
/// It hears only of what happens while one thread has the world, and counts in frames, so it learns the same with any
/// number of workers.
class Learner {
public:
    Learner(const Tree& tree, Roster& roster, Schedule& schedule) : tree_(tree), roster_(roster), schedule_(schedule) {}

    /// A call of this node did what cannot be done in a round.
    void note_reach(Slot caller);
    /// Another lane read one of this node's fields.
    void note_read(Slot target);

    /// Keeps two nodes in one job for good.
    void pair(NodeId one, NodeId other);

    /// Between two rounds: freezes those nodes that are due and that the wave cannot be about to call.
    /// `phase` is that of all the wave's calls, if they have one.
    void apply_between_rounds(std::optional<Phase> phase);
    /// Not while a phase runs.
    void apply();
    void end_frame();
    void erase(Slot slot);

private:
    static constexpr std::uint32_t kReadsToFreeze = 4;
    static constexpr std::uint32_t kReadsToFreezeWhenCrowded = 64;
    static constexpr std::uint32_t kStreakToMove = 3;
    static constexpr std::uint32_t kLongestGapInStreak = 2;
    static constexpr std::uint32_t kFramesToForget = 32;

    struct Habits {
        std::uint32_t reached_in = 0, streak = 0;
        std::uint32_t read_in = 0, reads = 0;
    };

    Habits& habits(Slot slot);
    void freeze(NodeId node);
    void pin(NodeId node);
    void thaw(Slot slot);
    void forget_unused();

    const Tree& tree_;
    Roster& roster_;
    Schedule& schedule_;
    std::uint32_t frame_ = 1;
    std::vector<Habits> habits_; ///< By slot.
    std::vector<NodeId> to_freeze_, to_move_, moved_;
    Slab<Slot> frozen_;
    std::set<std::pair<Slot, Slot>> lane_mates_; ///< Pairs on one lane, both ways round.
};

} // namespace tutti
