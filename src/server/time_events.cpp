// The scheduler owns a time event, and its entity only lists it. Stopping one takes it off that list and marks it, and
// the scheduler frees it when it comes by. Giving one a new time stops it and lists a successor under the same id.
#include "server/time_events.h"

#include "server/registrations.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {

class TimeEvent final : public ServerJob {
public:
    /// What the owner's lock guards, and what a cancelled event gives up at once.
    struct Payload {
        Ref<Callback> handler;
        Value data;
    };

    TimeEvent(Entity& owner, std::uint32_t id, Instant due, Timespan repeat, Payload payload)
        : id(id), due(due), repeat(repeat), payload(std::move(payload)), owner_(&owner) {
        owner.retain();
    }
    ~TimeEvent() { owner_->release(); }

    bool is_cancelled() const override { return is_cancelled_.load(std::memory_order_relaxed); }
    EntitySet wanted() const override;
    void run(Entry& entry, bool is_granted) override;
    void discard() override;

    Payload cancel() {
        is_cancelled_.store(true, std::memory_order_relaxed);
        return std::move(payload);
    }

    const std::uint32_t id;
    Instant due;
    const Timespan repeat;
    Payload payload;

private:
    Ending call(Entry& entry, const Payload& firing, Ref<TimeEventContext>& context) const;
    void apply(Worker& worker, const TimeEventContext& context) const;
    void repeat_or_end(Worker& worker);

    std::atomic<bool> is_cancelled_{false};
    Entity* const owner_;
};

namespace {

using Payloads = std::vector<TimeEvent::Payload>;

constexpr Timespan kShortestDelay = std::chrono::milliseconds(1);
/// Far enough to be never, and near enough to add to any instant.
constexpr Timespan kLongestDelay = std::chrono::hours(24 * 365 * 100);
constexpr std::uint32_t kIdsInRun = 256;

Timespan as_delay(Timespan span) { return std::clamp(span, kShortestDelay, kLongestDelay); }
Timespan as_period(Timespan span) { return span == Timespan::zero() ? span : as_delay(span); }

std::uint32_t new_id(Worker& worker) {
    std::uint32_t& next = worker.next_time_event_id;
    if (next % kIdsInRun == 0) next = std::max(worker.instance.time_event_ids.fetch_add(kIdsInRun), 1U);
    return next++;
}

/// Calls `visit(event)` under the owner's lock. It may change the event, and returns whether that stays listed.
template <class Visit>
void for_each_match(Entity& owner, TimeEventMatch match, const Visit& visit) {
    const LockedRegistrations locked(owner);
    if (!locked.find()) return;
    auto& events = locked.get().time_events;
    if (const auto* id = std::get_if<std::uint32_t>(&match)) {
        if (const auto found = events.find(*id); found != events.end() && !visit(found->second)) events.erase(found);
        return;
    }
    for (auto next = events.begin(); next != events.end();) {
        const bool is_match = next->second->payload.handler->is_same(*std::get<const Callback*>(match));
        next = is_match && !visit(next->second) ? events.erase(next) : std::next(next);
    }
}

void stop(Entity& owner, TimeEventMatch match) {
    Payloads dropped;
    for_each_match(owner, match, [&](TimeEvent* event) { return dropped.push_back(event->cancel()), false; });
}

void restart(Worker& worker, Entity& owner, TimeEventMatch match, Timespan repeat) {
    const Instant due = current_time() + as_delay(repeat);
    for_each_match(owner, match, [&](TimeEvent*& event) {
        event = new TimeEvent(owner, event->id, due, as_period(repeat), event->cancel());
        return worker.instance.scheduler.post_at(worker.index, due, *event), true;
    });
}

void set_data(Entity& owner, TimeEventMatch match, const Value& data) {
    for_each_match(owner, match, [&](TimeEvent* event) { return event->payload.data = data, true; });
}

} // namespace

EntitySet TimeEvent::wanted() const {
    const bool needs_cover = !owner_->is_under_game && (waiter || !is_cancelled());
    return {&owner_, needs_cover ? 1U : 0U};
}

void TimeEvent::run(Entry& entry, bool is_granted) {
    Payload firing;
    if (is_granted) {
        const LockedRegistrations locked(*owner_);
        firing = payload;
    }
    if (!firing.handler) return discard();

    Ref<TimeEventContext> context;
    if (call(entry, firing, context) == Ending::Failed)
        stop(*owner_, id);
    else if (context)
        apply(entry.worker, *context);
    repeat_or_end(entry.worker);
}

Ending TimeEvent::call(Entry& entry, const Payload& firing, Ref<TimeEventContext>& context) const {
    const std::vector<Parameter>& parameters = firing.handler->function()->parameters;
    std::array<Value, 2> arguments;
    std::size_t count = 0;
    if (!owner_->is(Category::Game)) arguments[count++] = Ref(owner_);
    if (count < parameters.size()) {
        const ValueType& wanted = parameters[count].type;
        if (wanted.kind == Kind::Object) context = new TimeEventContext(*wanted.accepts, id, repeat, firing.data);
        arguments[count++] = context                      ? context
                             : wanted.kind == Kind::Table ? as_array(firing.data)
                                                          : as_single(firing.data);
    }
    return entry.call_and_report(*firing.handler, {arguments.data(), count});
}

void TimeEvent::apply(Worker& worker, const TimeEventContext& context) const {
    if (context.is_stopped) return stop(*owner_, id);
    if (context.has_new_data) set_data(*owner_, id, context.data);
    if (context.has_new_repeat && context.repeat != Timespan::zero()) restart(worker, *owner_, id, context.repeat);
    if (context.has_new_repeat && context.repeat == Timespan::zero()) stop(*owner_, id);
}

void TimeEvent::repeat_or_end(Worker& worker) {
    if (repeat == Timespan::zero() || is_cancelled()) return discard();
    due = std::max(due + repeat, current_time() + kShortestDelay);
    worker.instance.scheduler.post_at(worker.index, due, *this);
}

void TimeEvent::discard() {
    {
        const LockedRegistrations locked(*owner_);
        if (!is_cancelled()) locked.get().time_events.erase(id);
    }
    delete this;
}

std::uint32_t start_time_event(Worker& worker, Entity& owner, Timespan delay, Timespan repeat, Callback& handler,
                               Value data) {
    require_covered_unless_game(worker, owner);
    require_not_torn_down(worker);
    if (owner.life != Life::Alive)
        throw Error(fmt::format("cannot start a time event on {}, which is being destroyed", owner.describe()));

    const Instant due = current_time() + as_delay(delay);
    const LockedRegistrations locked(owner);
    auto& events = locked.get().time_events;
    std::uint32_t id = new_id(worker);
    while (events.contains(id)) id = new_id(worker); // After four billion, the ids come round again.
    auto* event = new TimeEvent(owner, id, due, as_period(repeat), {&handler, std::move(data)});
    events.emplace_hint(events.end(), id, event);
    worker.instance.scheduler.post_at(worker.index, due, *event);
    return id;
}

int count_time_events(Worker& worker, Entity& owner, TimeEventMatch match) {
    if (owner.is_destroyed()) return 0;
    require_covered_unless_game(worker, owner);
    int count = 0;
    for_each_match(owner, match, [&](TimeEvent*) { return ++count, true; });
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
    owner.rest.subscribed_events.store(0, std::memory_order_relaxed);
    if (!locked.find()) return;
    for (const auto& [id, event] : std::exchange(locked.get().time_events, {})) dropped.push_back(event->cancel());
    subscriptions.swap(locked.get().subscriptions);
}

Value as_single(const Value& data) {
    if (data.kind() != Kind::Table) return data;
    return data.table().items.empty() ? Value() : data.table().items.front();
}

Value as_array(const Value& data) {
    if (data.kind() == Kind::Table) return data;
    return data.is_nil() ? Table() : Table{{data}};
}

} // namespace tutti
