#pragma once

#include "frame/clock.h"
#include "frame/dependencies.h"
#include "frame/lifecycle.h"
#include "frame/modules.h"
#include "frame/placement.h"
#include "frame/poses.h"
#include "frame/tags.h"

namespace tutti {

namespace change {

struct Remove {
    NodeId node;
};
struct Move {
    NodeId node, parent;
    bool keep_world = true;
};
struct Depend {
    NodeId later, earlier;
    bool wanted = true;
};
struct Interact {
    NodeId one, other;
};
struct ScaleTime {
    double scale = 1;
};
struct Pause {
    bool paused = true;
};
struct Quit {
    int code = 0;
};

using Any = std::variant<Remove, Move, Depend, Interact, ScaleTime, Pause, Quit>;

} // namespace change

/// What may be asked for at any time but is done only when the phase ends, so that the tree needs no lock.
class Changes {
public:
    struct Parts {
        Tree& tree;
        Roster& roster;
        Journal& journal;
        Clock& clock;
        Schedule& schedule;
        Dependencies& dependencies;
        Learner& learner;
        Placement& placement;
        Alarms& alarms;
        Mail& mail;
        Tags& tags;
        Poses& poses;
        Lifecycle& lifecycle;
        Modules& modules;
    };
    explicit Changes(const Parts& parts) : parts_(parts), queue_(parts.roster) {}

    void queue(const change::Any& wanted) { queue_.push(wanted); }
    void merge() { queue_.merge(); }

    // Not from within a call.

    /// Delivers the mail and makes the changes, until neither causes more.
    void settle();
    /// Takes nodes whose last stages have run out of every part of the world. Children come first.
    void erase(std::span<const NodeId> nodes);

    std::optional<int> quit_code() const { return quit_code_; }

private:
    /// Each `destroy` may make and remove more nodes. What is left after this many passes waits for the next phase.
    static constexpr int kMostPasses = 1000;

    void make(const change::Remove& remove);
    void make(const change::Move& move);
    void make(const change::Depend& edge) { parts_.dependencies.set(edge.later, edge.earlier, edge.wanted); }
    void make(const change::Interact& pair) { parts_.learner.pair(pair.one, pair.other); }
    void make(const change::ScaleTime& time) { parts_.clock.set_scale(time.scale); }
    void make(const change::Pause& time) { parts_.clock.set_paused(time.paused); }
    void make(const change::Quit& quit) { quit_code_ = quit_code_.value_or(quit.code); }
    void remove_all();

    Parts parts_;
    LaneQueue<change::Any> queue_;
    std::vector<change::Any> due_;
    std::vector<NodeId> removals_;
    std::vector<std::vector<InstanceId>> instances_; ///< By lane.
    std::optional<int> quit_code_;
};

} // namespace tutti
