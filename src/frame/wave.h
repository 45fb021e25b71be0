#pragma once

#include "frame/script_library.h"

#include <map>

namespace tutti {

/// A lane's number, or `kSerialJob` for the part of a wave that has the world to itself.
using JobId = std::uint16_t;
inline constexpr JobId kSerialJob = 0xFFFF;

/// Calls that run the same code, so that an interpreter is entered once for all of them.
struct Batch {
    /// Batches run in this order. Rank keeps a node's C++ before its first script, and that before its second.
    struct Key {
        JobId job = 0;
        std::uint32_t turn = 0;
        std::uint32_t rank = 0;
        std::uint32_t code = 0; ///< The index of the type or script.
        LaneId lane = 0;
        auto operator<=>(const Key&) const = default;
    };

    Key key;
    Calls::Kind kind = Calls::Kind::Phase;
    Phase phase = Phase::Load;
    const TypeInfo* type = nullptr; ///< For C++ functions, whose entries are slots. Otherwise they are instances.
    const Script* script = nullptr;
    std::vector<std::uint32_t> entries{0}; ///< As in Calls.

    std::vector<Slot> nodes;

    // Kept by the Schedule for batches that outlive a frame.
    std::vector<std::uint32_t> seats;
    std::uint32_t vacated = 0;

    std::uint32_t size() const { return static_cast<std::uint32_t>(entries.size() - 1); }
    void append(std::uint32_t entry) { entries.insert(entries.end() - 1, entry); }
    void append(std::uint32_t entry, Slot node) {
        append(entry);
        nodes.push_back(node);
    }
    Slot node_at(std::size_t index, const Lane& lane) const {
        return type ? entries[index] : script ? lane.instances[entries[index]].node : nodes[index];
    }
    Calls calls() const { return {kind, phase, script, entries, nodes}; }
};

/// Calls among which no order is promised, but for those of one node.
class Wave {
public:
    struct Job {
        JobId id = 0;
        std::span<const Batch* const> batches;
    };

    /// The batch with the key of `pattern`, which is copied if there is none.
    Batch& batch_like(const Batch& pattern);
    void erase(const Batch& batch);
    /// Empties every batch, and keeps their memory for the next wave like this one.
    void clear();
    bool empty() const { return batches_.empty(); }

    /// In lane order, with the serial part last.
    std::span<const Job> jobs();

    /// How long the jobs of one round have lately taken, added up; negative until it is known.
    double round_seconds = -1;

private:
    std::map<Batch::Key, Batch> batches_;
    std::vector<const Batch*> in_order_;
    std::vector<Job> jobs_;
    bool stale_ = false;
};

/// Sorts the calls that a node gets in a phase into batches.
class Batcher {
public:
    Batcher(const Tree& tree, Roster& roster, const ScriptLibrary& scripts, WorldKind kind)
        : tree_(tree), roster_(roster), scripts_(scripts), phases_(phases_of(kind)) {}

    JobId job_of(Slot slot, PhaseMask phases = 0) const {
        const Actor& actor = roster_[slot];
        return actor.serial != 0 || (actor.alone_phases & phases) != 0 ? kSerialJob : actor.lane;
    }

    /// For a message to the node, or an alarm of its own.
    Batch pattern_for(Slot slot, Calls::Kind kind) const {
        return {.key = {.job = job_of(slot), .lane = roster_[slot].lane}, .kind = kind, .entries{}};
    }

    /// Calls `visit(pattern, entry)` for the node's C++ functions and then for each script that has the phase.
    template <class Visit>
    void for_each_call(Slot slot, Phase phase, const Visit& visit) const {
        if ((phases_ & mask_of(phase)) == 0) return;
        const Actor& actor = roster_[slot];
        Batch::Key key{.job = job_of(slot, mask_of(phase)), .turn = actor.turn, .lane = actor.lane};
        if ((actor.native_phases & mask_of(phase)) != 0) {
            key.code = tree_[slot].type->index;
            visit(Batch{.key = key, .phase = phase, .type = tree_[slot].type, .entries{}}, slot);
        }
        roster_.for_each_script(slot, [&](InstanceId id) {
            const Instance& instance = roster_.lane_of(slot).instances[id];
            ++key.rank;
            key.code = instance.script;
            if ((instance.phases & mask_of(phase)) != 0)
                visit(Batch{.key = key, .phase = phase, .script = &scripts_[instance.script], .entries{}}, id);
        });
    }

private:
    const Tree& tree_;
    Roster& roster_;
    const ScriptLibrary& scripts_;
    PhaseMask phases_;
};

} // namespace tutti
