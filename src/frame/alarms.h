#pragma once

#include "core/timer_queue.h"
#include "frame/wave_runner.h"

namespace tutti {

/// What wakes scripts' timers and tasks. An alarm belongs to a node, stands still while that is disabled, and is kept
/// by its lane, so a script may set and drop its own in a round.
class Alarms {
public:
    using Id = std::uint32_t;
    enum class Unit : std::uint8_t { Seconds, Frames };

    Alarms(Roster& roster, const Batcher& batcher, WaveRunner& runner)
        : roster_(roster), batcher_(batcher), runner_(runner), lanes_(roster.lanes().size()) {}

    Id set(Slot node, Unit unit, double delay);
    /// Whether an alarm of the running wave is still to ring, and has not been dropped or stopped meanwhile.
    bool is_ringing(LaneId lane, Id id) const { return lanes_[lane].alarms[id].state == State::Ringing; }
    /// Sets an alarm that has rung to a period after it was due. Returns true if that time has come too.
    bool repeat(LaneId lane, Id id, double period);
    void drop(LaneId lane, Id id);

    // These need the world to themselves.
    void follow_activity(Slot node);
    void erase(Slot node);
    /// Runs the alarms that are due, as one wave.
    void ring();

private:
    /// Sums of frames are rounded, and sixty of them must still make a second.
    static constexpr double kSlack = 1e-9;

    enum class State : std::uint8_t { Free, Waiting, Ringing, Stopped };
    struct Alarm {
        double due = 0; ///< While it is stopped, the time that is left.
        TimerQueue<Id>::Ticket ticket = 0;
        Slot node = 0;
        Id previous = 0, next = 0; ///< Among its node's.
        Unit unit = Unit::Seconds;
        State state = State::Free;
    };
    struct alignas(kCacheLine) LaneAlarms {
        Slab<Alarm> alarms;
        std::array<TimerQueue<Id>, 2> queues; ///< By unit.

        bool is_waiting(Id id, Unit unit, TimerQueue<Id>::Ticket ticket) const {
            return alarms[id].state == State::Waiting && alarms[id].unit == unit && alarms[id].ticket == ticket;
        }
    };

    double now(Unit unit) const;
    void start(LaneAlarms& lane, Id id, double due);

    Roster& roster_;
    const Batcher& batcher_;
    WaveRunner& runner_;
    std::vector<LaneAlarms> lanes_;
    Wave wave_;
};

} // namespace tutti
