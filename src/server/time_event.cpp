#include "server/time_event.h"

#include "server/registrations.h"

namespace tutti {
inline namespace server {
namespace {

constexpr int kLongestSearch = 8;

} // namespace

TimeEvent::TimeEvent(Entity& owner, std::uint32_t id, Instant due, Timespan repeat, Payload payload)
    : id(id), repeat(repeat), payload(std::move(payload)), owner_(&owner), due_(due),
      needs_cover_(!owner.is_under_game) {
    owner.retain();
}

TimeEvent* TimeEvent::find(TimeEventList& list, std::uint32_t id) {
    if (!list.by_id) {
        TimeEvent* event = list.last;
        for (int steps = 0; event && event->id != id && steps < kLongestSearch; ++steps) event = event->previous_;
        if (!event || event->id == id) return event;
        list.by_id = std::make_unique<decltype(list.by_id)::element_type>();
        for (event = list.first; event; event = event->next_) list.by_id->emplace(event->id, event);
    }
    const auto found = list.by_id->find(id);
    return found == list.by_id->end() ? nullptr : found->second;
}

void TimeEvent::enlist(TimeEvent* previous) {
    previous_ = previous;
    next_ = std::exchange(previous ? previous->next_ : list().first, this);
    (next_ ? next_->previous_ : list().last) = this;
    if (list().by_id) list().by_id->insert_or_assign(id, this);
}

TimeEvent::Payload TimeEvent::cancel() {
    (previous_ ? previous_->next_ : list().first) = next_;
    (next_ ? next_->previous_ : list().last) = previous_;
    if (auto& by_id = list().by_id; by_id && by_id->at(id) == this) by_id->erase(id);
    if (!list().first) list().by_id.reset();
    is_cancelled_.store(true, std::memory_order_relaxed);
    return std::move(payload);
}

void TimeEvent::run(Entry& entry, bool is_granted) {
    Payload firing;
    if (is_granted) {
        const LockedRegistrations locked(*owner_);
        firing = payload;
        // A one-shot event will be unlisted when the handler is done.
        if (repeat == Timespan::zero()) __builtin_prefetch(next_, 1), __builtin_prefetch(&list(), 1);
    }
    if (!firing.handler) return discard();

    Ref<TimeEventContext> context;
    const bool has_failed = call(entry, firing, context) == Ending::Failed;
    if (has_failed || context) conclude_firing(entry.worker, *owner_, id, has_failed ? nullptr : context.get());
    if (repeat == Timespan::zero() || is_cancelled()) return discard();
    due_ = std::max(due_ + repeat, current_time() + kShortestDelay);
    entry.worker.post_at(due_, *this);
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

void TimeEvent::discard() {
    const std::unique_ptr<TimeEvent> self(this);
    Payload dropped;
    const LockedRegistrations locked(*owner_);
    if (!is_cancelled()) dropped = cancel();
}

} // namespace server
} // namespace tutti
