#include "frame/roster.h"

namespace tutti {
namespace {

constexpr Gate kClosedGate{.owner = OwnerNone};

} // namespace

Roster::Roster(int lane_count) : actors_(1), gates_(1, kClosedGate), lanes_(lane_count) {
    state_.gates = gates_.data();
    for (int id = 0; id < lane_count; ++id) {
        Lane& lane = lanes_[id];
        lane.id = static_cast<LaneId>(id);
        lane.state = {.instances = lane.instances.data(), .stamp_base = 1, .changeable = id};
    }
}

void Roster::reserve(std::size_t more) {
    reserve_more(actors_, more);
    reserve_more(gates_, more);
    state_.gates = gates_.data();
}

void Roster::add_node(Slot slot, const TypeInfo& type) {
    if (slot >= actors_.size()) {
        actors_.resize(slot + 1);
        gates_.resize(slot + 1, kClosedGate);
        state_.gates = gates_.data();
    }
    Actor& actor = actors_[slot];
    for (const TypeInfo* level = &type; level; level = level->base)
        for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
            const Hook& hook = level->hooks[phase];
            if (!hook.invoke) continue;
            actor.native_phases |= mask_of(static_cast<Phase>(phase));
            if (hook.reach > Reach::Node) actor.alone_phases |= mask_of(static_cast<Phase>(phase));
        }
    actor.phases = actor.native_phases;
    actor.alone_phases |= mask_of(Phase::PhysicsTick); // It runs on the frame thread, as the simulator does.
    gates_[slot].watched = type.is_watched;
    reset_gate(slot);
}

void Roster::set_lane(Slot slot, LaneId lane) {
    actors_[slot].lane = lane;
    reset_gate(slot);
}

InstanceId Roster::add_script(Slot slot, const Script& script) {
    Lane& lane = lane_of(slot);
    const InstanceId id = lane.instances.add({.random = actors_[slot].place, .node = slot, .script = script.index});
    lane.state.instances = lane.instances.data();

    InstanceId* link = &gates_[slot].instance;
    while (*link) link = &lane.instances[*link].next;
    *link = id;
    lane.instances[id].first = gates_[slot].instance;

    heed(slot, script);
    return id;
}

bool Roster::heed(Slot slot, const Script& script) {
    if (!script.runs_alone || !actors_[slot].set(Serial::Script, true)) return false;
    if (!actors_[slot].is(Serial::Frozen)) reset_gate(slot); // Otherwise thawing does it.
    return true;
}

void Roster::gather_phases(Slot slot) {
    Actor& actor = actors_[slot];
    actor.phases = actor.native_phases;
    for_each_script(slot, [&](InstanceId id) { actor.phases |= lane_of(slot).instances[id].phases; });
}

void Roster::erase(Slot slot) {
    Lane& lane = lane_of(slot);
    for (InstanceId id = gates_[slot].instance; id;) {
        lane.initial_values.erase(id);
        lane.instances.release(std::exchange(id, lane.instances[id].next));
    }
    actors_[slot] = {};
    gates_[slot] = kClosedGate;
}

void Roster::reset_gate(Slot slot) {
    gates_[slot].owner = actors_[slot].is(Serial::Script) ? std::uint16_t{OwnerGuarded} : actors_[slot].lane;
}

} // namespace tutti
