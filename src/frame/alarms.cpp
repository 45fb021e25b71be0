#include "frame/alarms.h"

namespace tutti {

double Alarms::now(Unit unit) const {
    const Times& time = roster_.state().time;
    return unit == Unit::Seconds ? time.game_time : time.frame;
}

Alarms::Id Alarms::set(Slot node, Unit unit, double delay) {
    Actor& actor = roster_[node];
    LaneAlarms& lane = lanes_[actor.lane];
    const Id id =
        lane.alarms.add({.due = delay, .node = node, .next = actor.alarms, .unit = unit, .state = State::Stopped});
    if (actor.alarms) lane.alarms[actor.alarms].previous = id;
    actor.alarms = id;
    if (actor.active) start(lane, id, now(unit) + delay);
    return id;
}

void Alarms::start(LaneAlarms& lane, Id id, double due) {
    Alarm& alarm = lane.alarms[id];
    const auto is_wanted = [&](Id other, auto ticket) { return lane.is_waiting(other, alarm.unit, ticket); };
    alarm.ticket = lane.queues[static_cast<std::size_t>(alarm.unit)].add(due, id, is_wanted);
    alarm.due = due;
    alarm.state = State::Waiting;
}

bool Alarms::repeat(LaneId lane, Id id, double period) {
    Alarm& alarm = lanes_[lane].alarms[id];
    alarm.due += period;
    if (alarm.state == State::Stopped) return false;
    if (alarm.due <= now(alarm.unit) + kSlack) return alarm.state = State::Ringing, true;
    start(lanes_[lane], id, alarm.due);
    return false;
}

void Alarms::drop(LaneId lane, Id id) {
    Slab<Alarm>& alarms = lanes_[lane].alarms;
    const Alarm& alarm = alarms[id];
    (alarm.previous ? alarms[alarm.previous].next : roster_[alarm.node].alarms) = alarm.next;
    if (alarm.next) alarms[alarm.next].previous = alarm.previous;
    alarms.release(id);
}

void Alarms::follow_activity(Slot node) {
    const Actor& actor = roster_[node];
    LaneAlarms& lane = lanes_[actor.lane];
    for (Id id = actor.alarms; id; id = lane.alarms[id].next) {
        Alarm& alarm = lane.alarms[id];
        if (actor.active) {
            start(lane, id, now(alarm.unit) + alarm.due);
        } else {
            alarm.due -= now(alarm.unit);
            alarm.state = State::Stopped;
        }
    }
}

void Alarms::erase(Slot node) {
    while (const Id id = roster_[node].alarms) drop(roster_[node].lane, id);
}

void Alarms::ring() {
    wave_.clear();
    for (LaneAlarms& lane : lanes_)
        for (const Unit unit : {Unit::Seconds, Unit::Frames})
            lane.queues[static_cast<std::size_t>(unit)].take_due(now(unit) + kSlack, [&](Id id, auto ticket) {
                if (!lane.is_waiting(id, unit, ticket)) return;
                Alarm& alarm = lane.alarms[id];
                alarm.state = State::Ringing;
                wave_.batch_like(batcher_.pattern_for(alarm.node, Calls::Kind::Alarm)).append(id, alarm.node);
            });
    runner_.run(wave_);
}

} // namespace tutti
