#include "server/time_events.h"

#include "reflect/declared.h"
#include "server/api/api_builder.h"

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

void describe_context(ApiBuilder api) {
    using Context = TimeEventContext;
    const auto set_data = [](Context& self, const Value& data) {
        self.data = data;
        self.has_new_data = true;
    };
    api.method("uint32 GetId()", "", [](Context& self) { return self.id; });
    api.method("bool HasData()", "", [](Context& self) { return !as_array(self.data).table().items.empty(); });
    api.method("any GetData()", "", [](Context& self) { return as_single(self.data); });
    api.method("any[] GetDataArray()", "", [](Context& self) { return as_array(self.data); });
    api.method("timespan GetRepeat()", "Zero if it fires once.", [](Context& self) { return self.repeat; });
    api.method("void Stop()", "", [](Context& self) { self.is_stopped = true; });
    api.method("void Repeat(timespan repeat)", "Zero makes this firing the last.", [](Context& self, Timespan repeat) {
        self.repeat = repeat;
        self.has_new_repeat = true;
    });
    api.method("void SetData(any data)", "", set_data);
    api.method("void SetDataArray(any[] data)", "", set_data);
}

std::vector<Method> handler_signatures(const ApiBuilder& api) {
    std::vector<Method> signatures;
    for (const TypeInfo* owner = &api.type; owner; owner = owner->base)
        for (const char* data : {"", "any data", "any[] data", "TimeEventContext ctx"}) {
            Method& signature = signatures.emplace_back(Method{.name = "F"});
            if (owner->name != "Game") signature.parameters.push_back({.type = type_of(*owner), .name = "owner"});
            parse_parameters(data, api.catalog.types, signature);
        }
    return signatures;
}

void describe_starts(ApiBuilder& api, const std::string& handler) {
    const auto data_of = [](std::span<const Value> rest) { return rest.empty() ? Value() : rest[0]; };
    for (const char* data : {"", ", any data", ", any[] data"}) {
        api.method(fmt::format("uint32 StartTimeEvent(timespan delay, {} handler{})", handler, data), "Fires once.",
                   [=](Call call, Timespan delay, Callback& function, std::span<const Value> rest) {
                       return start_time_event(call.worker, call.self, delay, {}, function, data_of(rest));
                   });
        api.method(fmt::format("uint32 StartTimeEvent(timespan delay, timespan repeat, {} handler{})", handler, data),
                   "Fires until it is stopped.",
                   [=](Call call, Timespan delay, Timespan repeat, Callback& function, std::span<const Value> rest) {
                       return start_time_event(call.worker, call.self, delay, repeat, function, data_of(rest));
                   });
    }
}

TimeEventMatch match_of(const Value& which) {
    if (which.kind() == Kind::Int) return ValueTraits<std::uint32_t>::from(which);
    return &ValueTraits<Callback>::from(which);
}

void describe_owner(ApiBuilder api) {
    const std::string handler = api.callback_type(Role::TimeEvent, api.type.name, handler_signatures(api));
    describe_starts(api, handler);
    for (const std::string& which : {handler + " handler", std::string("uint32 id")}) {
        api.method(fmt::format("int32 CountTimeEvent({})", which), "", [](Call call, const Value& match) {
            return count_time_events(call.worker, call.self, match_of(match));
        });
        api.method(fmt::format("void StopTimeEvent({})", which), "",
                   [](Call call, const Value& match) { stop_time_events(call.worker, call.self, match_of(match)); });
        api.method(fmt::format("void RepeatTimeEvent({}, timespan repeat)", which),
                   "Sets the period, and counts from now.", [](Call call, const Value& match, Timespan repeat) {
                       repeat_time_events(call.worker, call.self, match_of(match), repeat);
                   });
        for (const char* data : {"any", "any[]"})
            api.method(fmt::format("void SetTimeEventData({}, {} data)", which, data), "",
                       [](Call call, const Value& match, const Value& given) {
                           set_time_event_data(call.worker, call.self, match_of(match), given);
                       });
    }
}

} // namespace

void describe_time_events(Catalog& catalog) {
    describe_context({catalog, catalog.types.declare("TimeEventContext", Kind::Object)});
    describe_owner({catalog, catalog.entity});
    for (const EntityType& type : catalog.entity_types) describe_owner({catalog, *type.info});
}

} // namespace server
} // namespace tutti
