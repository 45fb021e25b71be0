#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

void subscribe(Worker& worker, Entity& owner, const Event& event, Callback& handler, EventPriority priority);
void unsubscribe(Entity& owner, const Event& event, const Callback& handler);
void unsubscribe_all(Entity& owner, const Event& event);

/// Runs the handlers, which may change the `&` arguments. The caller has checked the cover.
EventResult fire(Worker& worker, Entity& owner, const Event& event, std::span<Value> arguments);

inline std::uint64_t bit_of(const Event& event) { return std::uint64_t{1} << (event.index % 64); }

inline bool may_have_handlers(const Entity& owner, const Event& event) {
    return (owner.rest().subscribed_events.load(std::memory_order_acquire) & bit_of(event)) != 0;
}

/// For a built-in event of `Game`. Without a handler, no argument is even converted.
template <class... Arguments>
EventResult announce(Worker& worker, const Event& event, Arguments... arguments) {
    Entity& game = *worker.instance.game;
    if (!may_have_handlers(game, event)) return EventResult::ContinueChain;
    std::array<Value, sizeof...(Arguments)> values{ValueTraits<Arguments>::to(arguments)...};
    return fire(worker, game, event, values);
}

} // namespace server
} // namespace tutti
