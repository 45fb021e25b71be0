#include "server/events.h"

#include "server/registrations.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

/// The list of an event, which no dispatch is walking.
Subscriptions& writable(Registrations& registrations, const Event& event, std::shared_ptr<Subscriptions>& replaced) {
    if (registrations.subscriptions.size() <= event.index) registrations.subscriptions.resize(event.index + 1);
    std::shared_ptr<Subscriptions>& list = registrations.subscriptions[event.index];
    if (!list) list = std::make_shared<Subscriptions>();
    if (list.use_count() > 1) replaced = std::exchange(list, std::make_shared<Subscriptions>(*list));
    return *list;
}

/// The subscriptions as they were when a dispatch began.
class Snapshot {
public:
    Snapshot(Entity& owner, const Event& event) : owner_(owner) {
        const LockedRegistrations locked(owner);
        if (event.index < locked->subscriptions.size()) list_ = locked->subscriptions[event.index];
    }
    ~Snapshot() {
        // Under the lock, so that whoever finds the list unshared also finds this dispatch over.
        const LockedRegistrations locked(owner_);
        if (list_.use_count() > 1) list_.reset();
    }
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;

    std::span<const Subscription> all() const { return list_ ? *list_ : std::span<const Subscription>(); }

private:
    Entity& owner_;
    std::shared_ptr<Subscriptions> list_;
};

bool is_destroyed_entity(const Value& argument) {
    return argument.object() && static_cast<const Entity*>(argument.object())->is_destroyed();
}

EventResult dispatch(Worker& worker, const Event& event, const Snapshot& snapshot, std::span<Value> arguments) {
    EventResult outcome = EventResult::ContinueChain;
    for (const Subscription& subscription : snapshot.all()) {
        if (std::ranges::any_of(arguments, is_destroyed_entity)) break;
        const bool decides = subscription.handler->function()->result.has_value();
        Value result;
        Entry entry(worker, event.may_suspend && !decides);
        const bool failed = entry.call_and_report(*subscription.handler, arguments, &result) == Ending::Failed;
        if (failed) outcome = EventResult::StopChain;
        if (decides && (failed || ValueTraits<EventResult>::from(result) == EventResult::StopChain))
            return EventResult::StopChain;
    }
    return outcome;
}

} // namespace

void subscribe(Worker& worker, Entity& owner, const Event& event, Callback& handler, EventPriority priority) {
    require_covered_unless_game(worker, owner);
    require_not_torn_down(worker);
    std::shared_ptr<Subscriptions> replaced;
    const LockedRegistrations locked(owner);
    Subscriptions& list = writable(*locked, event, replaced);
    const auto place = std::ranges::upper_bound(list, priority, std::greater(), &Subscription::priority);
    const bool is_extreme = priority == EventPriority::Highest || priority == EventPriority::Lowest;
    if (is_extreme && place != list.begin() && std::prev(place)->priority == priority)
        throw Error(fmt::format("{} already has its one {} handler", event.signature.name,
                                priority == EventPriority::Highest ? "Highest" : "Lowest"));
    list.insert(place, {&handler, priority});
    owner.rest().subscribed_events |= bit_of(event);
}

void unsubscribe(Entity& owner, const Event& event, const Callback& handler) {
    Ref<Callback> removed;
    std::shared_ptr<Subscriptions> replaced;
    const LockedRegistrations locked(owner);
    if (event.index >= locked->subscriptions.size()) return;
    Subscriptions& list = writable(*locked, event, replaced);
    const auto found =
        std::ranges::find_if(list, [&](const Subscription& each) { return each.handler->is_same(handler); });
    if (found == list.end()) return;
    removed = std::move(found->handler);
    list.erase(found);
}

void unsubscribe_all(Entity& owner, const Event& event) {
    std::shared_ptr<Subscriptions> removed;
    const LockedRegistrations locked(owner);
    if (event.index < locked->subscriptions.size()) removed = std::move(locked->subscriptions[event.index]);
}

EventResult fire(Worker& worker, Entity& owner, const Event& event, std::span<Value> arguments) {
    if (!may_have_handlers(owner, event)) return EventResult::ContinueChain;
    const Snapshot snapshot(owner, event);
    if (owner.is(Category::Game)) return dispatch(worker, event, snapshot, arguments);

    Values with_owner;
    with_owner.reserve(arguments.size() + 1);
    with_owner.emplace_back(Ref(&owner));
    std::ranges::move(arguments, std::back_inserter(with_owner));
    const EventResult outcome = dispatch(worker, event, snapshot, with_owner);
    std::move(with_owner.begin() + 1, with_owner.end(), arguments.begin());
    return outcome;
}

} // namespace server
} // namespace tutti
