#include "frame/learner.h"

#include <algorithm>

namespace tutti {

Learner::Habits& Learner::habits(Slot slot) {
    if (slot >= habits_.size()) habits_.resize(tree_.extent());
    return habits_[slot];
}

void Learner::note_reach(Slot caller) {
    Habits& seen = habits(caller);
    if (seen.reached_in == frame_) return;
    seen.streak = frame_ - std::exchange(seen.reached_in, frame_) <= kLongestGapInStreak ? seen.streak + 1 : 1;
    if (seen.streak == kStreakToMove) to_move_.push_back(tree_.id(caller));
}

void Learner::note_read(Slot target) {
    Habits& seen = habits(target);
    seen.reads = std::exchange(seen.read_in, frame_) == frame_ ? seen.reads + 1 : 1;
    // The last places are kept for the nodes that gain most from them.
    const bool is_crowded = 2 * (frozen_.size() + to_freeze_.size()) >= MostFrozen;
    if (seen.reads == (is_crowded ? kReadsToFreezeWhenCrowded : kReadsToFreeze)) to_freeze_.push_back(tree_.id(target));
}

void Learner::apply_between_rounds(std::optional<Phase> phase) {
    std::erase_if(to_freeze_, [&](NodeId node) {
        // A wave of messages or alarms may call any script, and may come between two waves of any phase.
        const PhaseMask phases = roster_[node.slot].phases;
        const bool is_idle = phase ? (phases & mask_of(*phase)) == 0 : phases == 0 && !roster_.gate(node.slot).instance;
        if (is_idle) freeze(node);
        return is_idle;
    });
}

void Learner::apply() {
    for (const NodeId node : to_freeze_) freeze(node);
    for (const NodeId node : to_move_) {
        if (!tree_.contains(node) || !roster_[node.slot].set(Serial::Reaching, true)) continue;
        moved_.push_back(node);
        schedule_.revisit(node.slot);
    }
    to_freeze_.clear();
    to_move_.clear();
}

void Learner::freeze(NodeId node) {
    if (!tree_.contains(node) || frozen_.size() + 1 >= MostFrozen) return;
    if (!roster_[node.slot].set(Serial::Frozen, true)) return;
    const std::uint32_t place = frozen_.add(node.slot);
    roster_.gate(node.slot).owner = static_cast<std::uint16_t>(OwnerFrozen + place);
    roster_.lanes().front().state.frozen_reads[place] = 1;
    schedule_.revisit(node.slot);
    for (auto mate = lane_mates_.lower_bound({node.slot, 0}); mate != lane_mates_.end() && mate->first == node.slot;
         ++mate)
        pin(tree_.id(mate->second));
}

void Learner::pair(NodeId one, NodeId other) {
    if (!tree_.contains(one) || !tree_.contains(other)) return;
    const Actor& left = roster_[one.slot];
    const Actor& right = roster_[other.slot];
    if (left.lane == right.lane && !left.is(Serial::Frozen) && !right.is(Serial::Frozen)) {
        lane_mates_.insert({{one.slot, other.slot}, {other.slot, one.slot}});
    } else {
        pin(one);
        pin(other);
    }
}

void Learner::pin(NodeId node) {
    if (roster_[node.slot].set(Serial::Partner, true)) schedule_.revisit(node.slot);
}

void Learner::thaw(Slot slot) {
    if (!roster_[slot].set(Serial::Frozen, false)) return;
    frozen_.release(roster_.gate(slot).owner - OwnerFrozen);
    roster_.reset_gate(slot);
    schedule_.revisit(slot);
}

void Learner::end_frame() {
    if (++frame_ % kFramesToForget == 0) forget_unused();
}

void Learner::forget_unused() {
    for (std::uint32_t place = 1; place < frozen_.extent(); ++place) {
        bool was_read = false;
        for (Lane& lane : roster_.lanes()) was_read |= std::exchange(lane.state.frozen_reads[place], 0) != 0;
        if (frozen_[place] && !was_read) thaw(frozen_[place]);
    }
    std::erase_if(moved_, [&](NodeId node) {
        if (!tree_.contains(node)) return true;
        if (frame_ - habits(node.slot).reached_in < kFramesToForget) return false;
        roster_[node.slot].set(Serial::Reaching, false);
        schedule_.revisit(node.slot);
        return true;
    });
}

void Learner::erase(Slot slot) {
    thaw(slot);
    for (auto mate = lane_mates_.lower_bound({slot, 0}); mate != lane_mates_.end() && mate->first == slot;) {
        if (mate->second != slot) lane_mates_.erase({mate->second, slot});
        mate = lane_mates_.erase(mate);
    }
    if (slot < habits_.size()) habits_[slot] = {};
}

} // namespace tutti
