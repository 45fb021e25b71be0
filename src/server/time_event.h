// The scheduler owns a time event, and its entity only lists it. Stopping one takes it off that list and marks it, and
// the scheduler frees it when it comes by. Giving one a new time stops it and lists a successor under the same id.
#pragma once

#include "server/time_events.h"

namespace tutti {
inline namespace server {

class TimeEvent final : public ServerJob {
public:
    /// What the owner's lock guards, and what a cancelled event gives up at once.
    struct Payload {
        Ref<Callback> handler;
        Value data;
    };

    TimeEvent(Entity& owner, std::uint32_t id, Instant due, Timespan repeat, Payload payload);
    ~TimeEvent() { owner_->release(); }

    bool is_cancelled() const override { return is_cancelled_.load(std::memory_order_relaxed); }
    EntitySet wanted() const override { return {&owner_, needs_cover_ && (waiter || !is_cancelled()) ? 1U : 0U}; }
    void run(Entry& entry, bool is_granted) override;
    void discard() override;

    // These need the owner's registrations locked.
    /// Null if there is none.
    static TimeEvent* find(TimeEventList& list, std::uint32_t id);
    /// Behind `previous`, or first if that is null.
    void enlist(TimeEvent* previous);
    Payload cancel();
    TimeEvent* next() const { return next_; }

    const std::uint32_t id;
    const Timespan repeat;
    Payload payload;

private:
    TimeEventList& list() const { return owner_->rest().registrations.time_events; }
    Ending call(Entry& entry, const Payload& firing, Ref<TimeEventContext>& context) const;

    Entity* const owner_;
    Instant due_;
    TimeEvent *previous_ = nullptr, *next_ = nullptr;
    std::atomic<bool> is_cancelled_{false};
    const bool needs_cover_;
};

inline constexpr Timespan kShortestDelay = std::chrono::milliseconds(1);

/// Carries out what a handler has asked of its context, or stops the event if there is none.
void conclude_firing(Worker& worker, Entity& owner, std::uint32_t id, const TimeEventContext* context);

} // namespace server
} // namespace tutti
