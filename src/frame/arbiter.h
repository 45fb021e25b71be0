// Decides who may touch which node, so that scripts on different lanes behave as if they were on one.
//
// In a round a script may use the nodes of its own lane and read the fields of frozen ones. Anything else suspends it,
// and its lane stops there. When all lanes have stopped, the suspended calls are finished one by one.
//
// Until then a suspended call holds its own node and those that it has changed, for it may be halfway through
// `self.hp = self.hp - other.damage`. Whoever wants to change a held node finishes its holder first.
#pragma once

#include "frame/learner.h"

namespace tutti {

enum class Intent : std::uint8_t {
    ReadField,
    ReadVariable,
    Change, ///< A write, or a read that leads to one.
    Call,   ///< Runs the node's scripts.
};

enum class Verdict : std::uint8_t {
    Granted,
    Suspend, ///< And ask again.
    Await,   ///< Granted once `await` has returned.
};

class Arbiter {
public:
    /// The call at the bottom of the stack, which is the one that the schedule can move.
    struct Caller {
        const Lane* lane = nullptr;   ///< Null when the schedule did not make the call.
        const Batch* batch = nullptr; ///< The lane's cursor is in this batch,
        Slot resumed = 0;             ///< unless the call of this node is being finished.
        bool is_serial = false;       ///< It runs alone by plan, not for having had to wait.
    };

    Arbiter(const Tree& tree, Roster& roster, Learner& learner, const ScriptLibrary& scripts, Journal& journal)
        : tree_(tree), roster_(roster), learner_(learner), scripts_(scripts), journal_(journal),
          holders_(roster.lanes().size()) {}

    /// Asked for a script on `lane` when the node's Gate does not settle it. `reach` is that of the C++ it would run.
    Verdict request(Lane& lane, Slot target, Intent intent, Reach reach);
    /// Finishes the suspended calls that stand in the way. Needs the world to itself.
    void await(Slot target, Intent intent, Reach reach = Reach::Node);
    /// Whether the access is free of races right now, worked out without the gates. For checked builds.
    bool may_touch(const Lane& lane, Slot target, bool changes) const;

    /// In a round: the lane's call has been suspended at this entry of `batch`.
    void hold(const Lane& lane, const Batch& batch, std::size_t entry);
    /// After a round: finishes every suspended call, and returns how many there were.
    std::size_t finish_all();

    Caller caller;

private:
    struct alignas(kCacheLine) Holder {
        Slot node = 0; ///< 0 when the lane has no call that waits to be finished.
        std::uint32_t stamp = 0;
    };

    bool fits_round(Lane& lane, Slot target, Intent intent) const;
    void observe(Lane& lane, Slot target, Intent intent);
    void hint(const Lane& lane, Slot target);
    Slot calling_node() const;
    bool is_held(Slot target) const;
    bool needs_all_finished(Slot target, Intent intent, Reach reach) const;
    void finish(LaneId lane);

    template <class Visit>
    bool all_spatial_ancestors(Slot slot, const Visit& visit) const {
        while ((slot = tree_[slot].parent))
            if (tree_[slot].is_spatial && !visit(slot)) return false;
        return true;
    }

    const Tree& tree_;
    Roster& roster_;
    Learner& learner_;
    const ScriptLibrary& scripts_;
    Journal& journal_;
    std::vector<Holder> holders_; ///< By lane.
    std::size_t unfinished_ = 0;
    std::set<std::pair<std::uint32_t, std::int64_t>> hinted_;
};

} // namespace tutti
