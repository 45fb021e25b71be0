#include "server/time_events.h"

#include "server/registrations.h"
#include "server/time_event.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

using Payloads = std::vector<TimeEvent::Payload>;

/// Far enough to be never, and near enough to add to any instant.
constexpr Timespan kLongestDelay = std::chrono::hours(24 * 365 * 100);
constexpr std::uint32_t kIdsInRun = 256;

Timespan as_delay(Timespan span) { return std::clamp(span, kShortestDelay, kLongestDelay); }
Timespan as_period(Timespan span) { return span == Timespan::zero() ? span : as_delay(span); }

/// After four billion the ids come round again, and those that the owner still has are skipped.
std::uint32_t new_id(Worker& worker, TimeEventList& list) {
    for (std::uint64_t& next = worker.next_time_event_id;;) {
        if (next % kIdsInRun == 0) next = worker.instance.time_event_ids.fetch_add(kIdsInRun);
        const std::uint64_t serial = next++;
        const auto id = static_cast<std::uint32_t>(serial);
        if (id != 0 && (id == serial || !TimeEvent::find(list, id))) return id;
    }
}

/// Calls `visit(event)` under the owner's lock. It may cancel the event.
template <class Visit>
void for_each_match(Entity& owner, TimeEventMatch match, const Visit& visit) {
    const LockedRegistrations locked(owner);
    if (const auto* id = std::get_if<std::uint32_t>(&match)) {
        if (TimeEvent* event = TimeEvent::find(locked->time_events, *id)) visit(*event);
        return;
    }
    for (TimeEvent* next = locked->time_events.first; next;) {
        TimeEvent& event = *std::exchange(next, next->next());
        if (event.payload.handler->is_same(*std::get<const Callback*>(match))) visit(event);
    }
}

void stop(Entity& owner, TimeEventMatch match) {
    Payloads dropped;
    for_each_match(owner, match, [&](TimeEvent& event) { dropped.push_back(event.cancel()); });
}

void restart(Worker& worker, Entity& owner, TimeEventMatch match, Timespan repeat) {
    const Instant due = current_time() + as_delay(repeat);
    for_each_match(owner, match, [&](TimeEvent& event) {
        auto* successor = new TimeEvent(owner, event.id, due, as_period(repeat), {});
        successor->enlist(&event);
        successor->payload = event.cancel();
        worker.post_at(due, *successor);
    });
}

void set_data(Entity& owner, TimeEventMatch match, const Value& data) {
    for_each_match(owner, match, [&](TimeEvent& event) { event.payload.data = data; });
}

} // namespace

void conclude_firing(Worker& worker, Entity& owner, std::uint32_t id, const TimeEventContext* context) {
    if (!context || context->is_stopped || (context->has_new_repeat && context->repeat == Timespan::zero()))
        return stop(owner, id);
    if (context->has_new_data) set_data(owner, id, context->data);
    if (context->has_new_repeat) restart(worker, owner, id, context->repeat);
}

std::uint32_t start_time_event(Worker& worker, Entity& owner, Timespan delay, Timespan repeat, Callback& handler,
                               Value data) {
    require_covered_unless_game(worker, owner);
    require_not_torn_down(worker);
    if (owner.life != Life::Alive)
        throw Error(fmt::format("cannot start a time event on {}, which is being destroyed", owner.describe()));

    const Instant due = current_time() + as_delay(delay);
    const LockedRegistrations locked(owner);
    const std::uint32_t id = new_id(worker, locked->time_events);
    auto* event = new TimeEvent(owner, id, due, as_period(repeat), {&handler, std::move(data)});
    event->enlist(locked->time_events.last);
    worker.post_at(due, *event);
    return id;
}

int count_time_events(Worker& worker, Entity& owner, TimeEventMatch match) {
    if (owner.is_destroyed()) return 0;
    require_covered_unless_game(worker, owner);
    int count = 0;
    for_each_match(owner, match, [&](TimeEvent&) { ++count; });
    return count;
}

void stop_time_events(Worker& worker, Entity& owner, TimeEventMatch match) {
    if (owner.is_destroyed()) return;
    require_covered_unless_game(worker, owner);
    stop(owner, match);
}

void repeat_time_events(Worker& worker, Entity& owner, TimeEventMatch match, Timespan repeat) {
    require_covered_unless_game(worker, owner);
    restart(worker, owner, match, repeat);
}

void set_time_event_data(Worker& worker, Entity& owner, TimeEventMatch match, const Value& data) {
    require_covered_unless_game(worker, owner);
    set_data(owner, match, data);
}

void clear_registrations(Entity& owner) {
    Payloads dropped;
    std::vector<std::shared_ptr<Subscriptions>> subscriptions;
    const LockedRegistrations locked(owner);
    owner.rest().subscribed_events.store(0, std::memory_order_relaxed);
    while (TimeEvent* event = locked->time_events.first) dropped.push_back(event->cancel());
    subscriptions.swap(locked->subscriptions);
}

Value as_single(const Value& data) {
    if (data.kind() != Kind::Table) return data;
    return data.table().items.empty() ? Value() : data.table().items.front();
}

Value as_array(const Value& data) {
    if (data.kind() == Kind::Table) return data;
    return data.is_nil() ? Table() : Table{{data}};
}

} // namespace server
} // namespace tutti
