#include "frame/arbiter.h"

#include "core/scoped.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

/// Wraps around, which at worst makes a node seem held when it is not.
std::uint32_t stamp_of(const Lane& lane, std::size_t entry) {
    return static_cast<std::uint32_t>(lane.state.stamp_base) + static_cast<std::uint32_t>(entry);
}

} // namespace

Verdict Arbiter::request(Lane& lane, Slot target, Intent intent, Reach reach) {
    if (lane.state.careful != 0) intent = std::max(intent, Intent::Change);

    if (roster_.in_round) {
        const auto readable = [&](Slot above) { return fits_round(lane, above, Intent::ReadField); };
        if (reach > Reach::Ancestors || !fits_round(lane, target, intent)) return Verdict::Suspend;
        if (reach == Reach::Ancestors && !all_spatial_ancestors(target, readable)) return Verdict::Suspend;
        if (intent >= Intent::Change) roster_.gate(target).stamp = stamp_of(lane, lane.state.cursor);
        return Verdict::Granted;
    }

    if (caller.lane) {
        if (reach > Reach::Ancestors) learner_.note_reach(calling_node());
        if (target) observe(lane, target, intent);
        if (reach == Reach::Ancestors)
            all_spatial_ancestors(target, [&](Slot above) { return observe(lane, above, Intent::ReadField), true; });
    }
    if (unfinished_ == 0) return Verdict::Granted;
    const bool blocked = needs_all_finished(target, intent, reach) || (intent >= Intent::Change && is_held(target));
    return blocked ? Verdict::Await : Verdict::Granted;
}

bool Arbiter::fits_round(Lane& lane, Slot target, Intent intent) const {
    const Actor& actor = roster_[target];
    if (intent == Intent::ReadField && actor.is(Serial::Frozen))
        return lane.state.frozen_reads[roster_.gate(target).owner - OwnerFrozen] = 1, true;
    if (actor.lane != lane.id) return false;
    return intent < Intent::Change ||
           !(actor.is(Serial::Frozen) || (intent == Intent::Call && actor.is(Serial::Script)));
}

/// Tells the learner of an access that could not have been made in a round.
void Arbiter::observe(Lane& lane, Slot target, Intent intent) {
    const Slot calling = calling_node();
    if (target == calling || fits_round(roster_.lanes()[caller.lane->id], target, intent)) return;
    learner_.note_reach(calling);
    if (intent == Intent::ReadField) learner_.note_read(target);
    if (!caller.is_serial) hint(lane, target);
}

void Arbiter::hint(const Lane& lane, Slot target) {
    const Instance& from = lane.instances[lane.state.running];
    const InstanceId first = roster_.gate(target).instance;
    const Script* to = first ? &scripts_[roster_.lane_of(target).instances[first].script] : nullptr;
    if (!from.node || from.node == target || !hinted_.emplace(from.script, to ? std::int64_t{to->index} : -1).second)
        return;
    journal_.write(
        {Severity::Info, "tutti", tree_.path(from.node),
         fmt::format("{} had to wait to reach {}{} across lanes. The result is the same; if the "
                     "two meet often, interactsWith spares the wait",
                     scripts_[from.script].path, tree_.path(target), to ? fmt::format(" ({})", to->path) : "")});
}

Slot Arbiter::calling_node() const {
    return caller.batch ? caller.batch->node_at(caller.lane->state.cursor, *caller.lane) : caller.resumed;
}

bool Arbiter::is_held(Slot target) const {
    const Holder& holder = holders_[roster_[target].lane];
    return target && holder.node && (holder.node == target || holder.stamp == roster_.gate(target).stamp);
}

/// C++ that may touch anything cannot say what it is about to change, and a script that runs alone must not have
/// another finished in its midst.
bool Arbiter::needs_all_finished(Slot target, Intent intent, Reach reach) const {
    return reach == Reach::World || (intent == Intent::Call && roster_[target].is(Serial::Script));
}

void Arbiter::await(Slot target, Intent intent, Reach reach) {
    if (unfinished_ == 0) return;
    if (needs_all_finished(target, intent, reach))
        for (const Lane& lane : roster_.lanes()) finish(lane.id);
    else if (intent >= Intent::Change && is_held(target))
        finish(roster_[target].lane);
}

bool Arbiter::may_touch(const Lane& lane, Slot target, bool changes) const {
    if (!roster_.in_round) return !changes || !is_held(target);
    return roster_[target].is(Serial::Frozen) ? !changes : roster_[target].lane == lane.id;
}

void Arbiter::hold(const Lane& lane, const Batch& batch, std::size_t entry) {
    holders_[lane.id] = {batch.node_at(entry, lane), stamp_of(lane, entry)};
}

std::size_t Arbiter::finish_all() {
    const std::size_t count = std::ranges::count_if(holders_, [](const Holder& holder) { return holder.node != 0; });
    if (count == 0) return 0;
    unfinished_ = count;
    for (Lane& lane : roster_.lanes()) lane.state.changeable = -1; // Any change might meet a held node.
    for (const Lane& lane : roster_.lanes()) finish(lane.id);
    for (Lane& lane : roster_.lanes()) lane.state.changeable = lane.id;
    return count;
}

void Arbiter::finish(LaneId lane) {
    // From here on it holds nothing: if what it waits for needs its nodes in turn, that runs inside it.
    const Slot node = std::exchange(holders_[lane].node, 0);
    if (!node) return;
    --unfinished_;
    const Scoped resumed(caller, Caller{.lane = &roster_.lanes()[lane], .resumed = node});
    roster_.lanes()[lane].scripts->finish_suspended();
}

} // namespace tutti
