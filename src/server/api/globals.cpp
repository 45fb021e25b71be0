#include "server/api/api_builder.h"
#include "server/named_calls.h"

namespace tutti {
inline namespace server {
namespace {

using Rest = std::span<const Value>;

[[noreturn]] void raise(std::string message, Rest details) {
    for (const Value& detail : details) {
        const auto* entity = dynamic_cast<const Entity*>(detail.object());
        message += ' ';
        message += entity                          ? entity->describe()
                   : detail.kind() == Kind::String ? detail.as<std::string>()
                   : detail.is_nil()               ? "null"
                                                   : to_string(detail);
    }
    throw Error(message);
}

void describe_time(ApiBuilder& api) {
    using namespace std::chrono;
    api.method("timespan Time::Asap()", "No time at all.", [](Call) { return Timespan(); });
    api.method("timespan Time::Milliseconds(int32 count)", "",
               [](Call, int count) -> Timespan { return milliseconds(count); });
    api.method("timespan Time::Seconds(int32 count)", "", [](Call, int count) -> Timespan { return seconds(count); });
    api.method("timespan Time::Minutes(int32 count)", "", [](Call, int count) -> Timespan {
        if (abs(minutes(count)) > duration_cast<minutes>(Timespan::max()))
            throw Error("a timespan is at most 292 years");
        return minutes(count);
    });
}

} // namespace

void describe_globals(Catalog& catalog) {
    ApiBuilder api(catalog, catalog.globals);
    api.property("Game Game", "The one game.", [](Call call) { return &call.self; });
    api.property("bool IsGameDestroying", "True while the scripts' globals and objects are being released.",
                 [](Call call) { return call.worker.instance.stage == Stage::TearingDown; });

    const auto log = [](Call call, std::string text) { call.worker.instance.reporter.print(std::move(text)); };
    api.method("void Log(string text)", "Writes a line to standard output.", log);
    ApiBuilder(catalog, Category::Game).method("void Log(string text)", "The same as the global `Log`.", log);

    api.method("void throw(string message, ...)", "Throws the message, with the further values appended.",
               [](Call, std::string message, Rest details) { raise(std::move(message), details); });
    api.method("void verify(bool condition, string message, ...)", "Throws likewise if the condition is false.",
               [](Call, bool condition, std::string_view message, Rest details) {
                   if (!condition) raise(std::string(message), details);
               });
    api.method("string getExceptionInfo()", "The message of the exception, inside `catch`.",
               [](Call call) { return call.worker.pulse.running()->exception(); });
    api.method("int32 GetGlobalExceptionCount()", "How many exceptions have been reported so far.",
               [](Call call) { return call.worker.instance.reporter.exception_count(); });

    api.method("bool Invoke(string name, ...)", "Calls an `[[InvokeEntry]]` function by name. False if it threw.",
               [](Call call, std::string_view name, Rest arguments) {
                   return invoke(call.worker, name, {arguments.begin(), arguments.end()});
               });
    api.add_method("void Yield(int32 durationMs)", "Suspends the script and ends its cover.").is_async = true;
    describe_time(api);
}

} // namespace server
} // namespace tutti
