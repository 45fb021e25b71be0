#include "frame/lifecycle.h"

#include <algorithm>
#include <cstdlib>

namespace tutti {
namespace {

template <class Visit>
void walk_children_first(const Tree& tree, Slot top, const Visit& visit) {
    const auto deepest_first = [&](Slot slot) {
        while (tree[slot].first_child) slot = tree[slot].first_child;
        return slot;
    };
    for (Slot slot = deepest_first(top); visit(slot), slot != top;)
        slot = tree[slot].next ? deepest_first(tree[slot].next) : tree[slot].parent;
}

bool is_set(const char* variable) {
    const char* value = std::getenv(variable);
    return value && std::string_view(value) == "1";
}

} // namespace

Lifecycle::Lifecycle(const Parts& parts) : parts_(parts), always_serial_(is_set("TOAST_SERIAL_LIFECYCLE")) {}

void Lifecycle::start(std::span<const NodeId> nodes, const std::function<void()>& after_stage) {
    newborn_.insert(newborn_.end(), nodes.begin(), nodes.end());
    for (const Phase stage : {Phase::Load, Phase::Init, Phase::Begin, Phase::OnEnable}) {
        run_stage(nodes, stage);
        if (after_stage) after_stage();
    }
}

void Lifecycle::run_stage(std::span<const NodeId> nodes, Phase stage) {
    if (is_worth_levels(nodes, stage)) return run_levels(nodes, stage);
    for (const NodeId node : nodes) {
        if (!parts_.tree.contains(node)) continue;
        if (stage == Phase::OnEnable) parts_.roster[node.slot].started = true;
        if (enters(node.slot, stage)) call(node.slot, stage);
    }
}

bool Lifecycle::enters(Slot slot, Phase stage) {
    Actor& actor = parts_.roster[slot];
    if (stage == Phase::OnEnable && !(actor.announced = actor.active)) return false;
    return (actor.phases & mask_of(stage)) != 0;
}

bool Lifecycle::is_worth_levels(std::span<const NodeId> nodes, Phase stage) const {
    if (stage == Phase::Load || always_serial_ || parts_.runner.is_running()) return false;
    std::size_t scripts = 0;
    std::optional<LaneId> first_lane;
    bool spans_lanes = false;
    for (const NodeId node : nodes) {
        if (!parts_.tree.contains(node) || (parts_.roster[node.slot].phases & mask_of(stage)) == 0) continue;
        parts_.batcher.for_each_call(node.slot, stage, [&](const Batch& pattern, std::uint32_t) {
            if (!pattern.script) return;
            ++scripts;
            if (!first_lane) first_lane = pattern.key.lane;
            spans_lanes |= pattern.key.lane != *first_lane;
        });
        if (spans_lanes && scripts >= kScriptsWorthLevels) return true;
    }
    return false;
}

void Lifecycle::run_levels(std::span<const NodeId> nodes, Phase stage) {
    const Tree& tree = parts_.tree;
    std::vector<std::vector<NodeId>> levels;
    std::vector<std::uint32_t> level_below(tree.extent()); // By slot.
    for (const NodeId node : nodes) {
        if (!tree.contains(node)) continue;
        const std::uint32_t level = level_below[tree[node.slot].parent];
        level_below[node.slot] = level + 1;
        levels.resize(std::max<std::size_t>(levels.size(), level + 1));
        levels[level].push_back(node);
    }

    for (const std::vector<NodeId>& level : levels) {
        Wave wave;
        for (const NodeId node : level) {
            if (!enters(node.slot, stage)) continue;
            parts_.batcher.for_each_call(node.slot, stage, [&](const Batch& pattern, std::uint32_t entry) {
                if (pattern.script)
                    wave.batch_like(pattern).append(entry);
                else
                    parts_.runner.run_one(pattern, entry);
            });
        }
        parts_.runner.run(wave);
        parts_.mail.deliver();
        if (stage != Phase::OnEnable) continue;
        for (const NodeId node : level) {
            parts_.roster[node.slot].started = true;
            announce(node.slot); // It may have been switched meanwhile.
        }
    }
}

void Lifecycle::admit_newborn() {
    for (const NodeId node : newborn_) {
        if (!parts_.tree.contains(node)) continue;
        parts_.roster[node.slot].newborn = false;
        parts_.schedule.revisit(node.slot);
    }
    newborn_.clear();
}

void Lifecycle::update_activity(Slot top) {
    const Tree& tree = parts_.tree;
    std::vector<Slot> changed;
    for (Slot slot = top; slot;) {
        const Slot parent = tree[slot].parent;
        const bool active = tree[slot].enabled && (!parent || parts_.roster[parent].active);
        const bool changes = std::exchange(parts_.roster[slot].active, active) != active;
        if (changes) {
            changed.push_back(slot);
            parts_.schedule.follow_activity(slot);
            parts_.alarms.follow_activity(slot);
        }
        slot = tree.next_below(top, slot, changes);
    }
    // Parents are switched on first and off last.
    if (!parts_.roster[top].active) std::ranges::reverse(changed);
    for (const Slot slot : changed) announce(slot);
}

void Lifecycle::announce(Slot slot) {
    parts_.arbiter.await(slot, Intent::Call);
    Actor& actor = parts_.roster[slot];
    const bool active = actor.active && !actor.dying;
    if (actor.started && std::exchange(actor.announced, active) != active)
        call(slot, active ? Phase::OnEnable : Phase::OnDisable);
}

void Lifecycle::call(Slot slot, Phase phase) {
    if ((parts_.roster[slot].phases & mask_of(phase)) == 0) return;
    parts_.batcher.for_each_call(
        slot, phase, [&](const Batch& pattern, std::uint32_t entry) { parts_.runner.run_one(pattern, entry); });
}

std::vector<NodeId> Lifecycle::finish(std::span<const NodeId> tops) {
    const Tree& tree = parts_.tree;
    std::vector<Slot> dying;
    for (int pass = 0; pass < kMostFinishingPasses && (pass == 0 || !dying.empty()); ++pass) {
        dying.clear();
        for (const NodeId top : tops)
            walk_children_first(tree, top.slot, [&](Slot slot) {
                if (!std::exchange(parts_.roster[slot].dying, true)) dying.push_back(slot);
            });
        for (const Slot slot : dying) announce(slot);
        for (const Slot slot : dying) call(slot, Phase::Destroy);
        parts_.mail.deliver(); // Their last signals, while their connections still stand.
    }

    std::vector<NodeId> finished;
    for (const NodeId top : tops)
        walk_children_first(tree, top.slot, [&](Slot slot) { finished.push_back(tree.id(slot)); });
    return finished;
}

} // namespace tutti
