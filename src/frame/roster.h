#pragma once

#include "core/cache_line.h"
#include "frame/hot_state.h"
#include "frame/script_language.h"
#include "scene/tree.h"

namespace tutti {

using LaneId = std::uint8_t;
using PhaseMask = std::uint16_t;

constexpr PhaseMask mask_of(Phase phase) { return static_cast<PhaseMask>(1U << static_cast<unsigned>(phase)); }

/// The functions that a world of that kind calls.
constexpr PhaseMask phases_of(WorldKind kind) {
    if (kind != WorldKind::Editor) return static_cast<PhaseMask>(~mask_of(Phase::EditorTick));
    return mask_of(Phase::Load) | mask_of(Phase::Init) | mask_of(Phase::EditorTick) | mask_of(Phase::OnReload) |
           mask_of(Phase::Save) | mask_of(Phase::Destroy);
}

struct alignas(kCacheLine) Lane {
    LaneId id = 0;
    LaneState state{};
    Slab<Instance> instances;
    /// Paths and values, in turn, for the instances that are about to be attached.
    std::unordered_map<InstanceId, Values> initial_values;
    std::unique_ptr<ScriptLane> scripts; ///< Made by the lane's first job.

    Slot running_node() const { return instances[state.running].node; }
    void give_initial_values(InstanceId id, Values values) {
        instances[id].has_initial_values = !values.empty();
        if (!values.empty()) initial_values[id] = std::move(values);
    }
};

/// Where to find one of a node's scripts.
struct ScriptOnNode {
    Slot node = 0;
    InstanceId instance = 0;
};

/// Why a node's calls are made in the serial part of a wave.
enum class Serial : std::uint8_t { Script = 1, Cycle = 2, Frozen = 4, Reaching = 8, Partner = 16 };

/// What the frame knows about a node. While lanes run, only `doomed` and `alarms` change, on the node's own lane.
struct Actor {
    std::uint64_t place = 0;  ///< A hash of its place in the tree.
    std::uint32_t alarms = 0; ///< The first of its alarms.
    std::uint32_t wave = 0;
    std::uint32_t turn = 0; ///< In a dependency cycle, its place in the order; otherwise 0.
    PhaseMask phases = 0;   ///< Those that it has a function for, in C++ or in a script.
    PhaseMask native_phases = 0;
    PhaseMask alone_phases = 0; ///< Those in which it needs the world to itself.
    LaneId lane = 0;
    std::uint8_t serial = 0;

    bool active = false;    ///< It and all above it are enabled.
    bool announced = false; ///< Of `onEnable` and `onDisable`, it got the former last.
    bool started = false;   ///< Its first lifecycle stages are over.
    bool newborn = true;    ///< Made in this frame, so without per-frame calls until the next.
    bool doomed = false;    ///< `remove` was called on it.
    bool dying = false;     ///< Its last lifecycle stages have begun.

    bool is(Serial reason) const { return (serial & static_cast<unsigned>(reason)) != 0; }
    /// Returns whether that changed anything.
    bool set(Serial reason, bool on) {
        if (is(reason) == on) return false;
        serial ^= static_cast<unsigned>(reason);
        return true;
    }
};

/// The nodes and scripts of one world, and the lanes that they live on.
class Roster {
public:
    explicit Roster(int lane_count);

    void reserve(std::size_t more);
    void add_node(Slot slot, const TypeInfo& type);
    void set_lane(Slot slot, LaneId lane);
    InstanceId add_script(Slot slot, const Script& script);
    /// Has a node's calls run alone from now on, if this script of its needs that. Returns whether that is a change.
    bool heed(Slot slot, const Script& script);
    /// Works out a node's phases from its type and its scripts as they are now.
    void gather_phases(Slot slot);
    void erase(Slot slot);
    /// Opens a node's gate to its own lane, as far as its scripts allow.
    void reset_gate(Slot slot);

    Actor& operator[](Slot slot) { return actors_[slot]; }
    const Actor& operator[](Slot slot) const { return actors_[slot]; }
    Gate& gate(Slot slot) { return gates_[slot]; }
    const Gate& gate(Slot slot) const { return gates_[slot]; }

    std::span<Lane> lanes() { return lanes_; }
    Lane& lane_of(Slot slot) { return lanes_[actors_[slot].lane]; }
    WorldState& state() { return state_; }
    const WorldState& state() const { return state_; }

    /// Calls `visit(id)` for each of a node's scripts, in order. `visit` may add nodes.
    template <class Visit>
    void for_each_script(Slot slot, const Visit& visit) {
        const Lane& lane = lane_of(slot);
        for (InstanceId id = gates_[slot].instance; id; id = lane.instances[id].next) visit(id);
    }

    /// Whether lanes are running side by side, or would be with workers.
    bool in_round = false;
    /// In a round, the lane whose job this thread is running.
    static inline thread_local LaneId running_lane = 0;

private:
    std::vector<Actor> actors_;
    std::vector<Gate> gates_;
    std::vector<Lane> lanes_;
    WorldState state_{};
};

} // namespace tutti
