#pragma once

#include "frame/alarms.h"
#include "frame/mail.h"

namespace tutti {

/// Makes the calls that mark a node's life: its first stages, being switched on and off, and its last stages.
/// All of it needs the world to itself.
class Lifecycle {
public:
    struct Parts {
        Tree& tree;
        Roster& roster;
        const Batcher& batcher;
        Schedule& schedule;
        Arbiter& arbiter;
        WaveRunner& runner;
        Alarms& alarms;
        Mail& mail;
    };
    explicit Lifecycle(const Parts& parts);

    /// Runs `load`, `init`, `begin` and `onEnable`, each over all of a new tree. `nodes` is in tree order.
    void start(std::span<const NodeId> nodes, const std::function<void()>& after_stage);
    /// Runs `save`.
    void save(std::span<const NodeId> nodes) { run_stage(nodes, Phase::Save); }
    /// The nodes that were made before now get per-frame calls from here on.
    void admit_newborn();

    /// Follows a change to a node's own switch or to its parent.
    void update_activity(Slot top);

    /// Runs `onDisable` and `destroy` on these nodes and all below them, and returns them all, children first.
    std::vector<NodeId> finish(std::span<const NodeId> tops);

private:
    static constexpr std::size_t kScriptsWorthLevels = 16;
    /// A `destroy` may make children, whose `destroy` may make children.
    static constexpr int kMostFinishingPasses = 100;

    void run_stage(std::span<const NodeId> nodes, Phase stage);
    bool is_worth_levels(std::span<const NodeId> nodes, Phase stage) const;
    void run_levels(std::span<const NodeId> nodes, Phase stage);
    /// Whether the node gets this stage, which for `onEnable` is noted.
    bool enters(Slot slot, Phase stage);
    void announce(Slot slot);
    void call(Slot slot, Phase phase);

    Parts parts_;
    bool always_serial_;
    std::vector<NodeId> newborn_;
};

} // namespace tutti
