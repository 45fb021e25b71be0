#pragma once

#include "server/worker.h"

#include <variant>

namespace tutti {
inline namespace server {

/// Picks an owner's time events by their handler or by an id.
using TimeEventMatch = std::variant<const Callback*, std::uint32_t>;

/// `data` is nil, an `any`, or a table of them.
std::uint32_t start_time_event(Worker& worker, Entity& owner, Timespan delay, Timespan repeat, Callback& handler,
                               Value data);
int count_time_events(Worker& worker, Entity& owner, TimeEventMatch match);
void stop_time_events(Worker& worker, Entity& owner, TimeEventMatch match);
void repeat_time_events(Worker& worker, Entity& owner, TimeEventMatch match, Timespan repeat);
void set_time_event_data(Worker& worker, Entity& owner, TimeEventMatch match, const Value& data);

/// Removes its subscriptions and time events.
void clear_registrations(Entity& owner);

/// What a handler is told about its firing. Its changes count if they are made in the handler's first slice.
class TimeEventContext final : public Object {
public:
    TimeEventContext(const TypeInfo& type, std::uint32_t id, Timespan repeat, Value data)
        : id(id), repeat(repeat), data(std::move(data)), type_(type) {}

    const TypeInfo* type_info() const override { return &type_; }

    const std::uint32_t id;
    Timespan repeat;
    Value data;
    bool is_stopped = false, has_new_repeat = false, has_new_data = false;

private:
    const TypeInfo& type_;
};

// A time event's data, in either form that a handler can take it.
Value as_single(const Value& data);
Value as_array(const Value& data);

} // namespace server
} // namespace tutti
