#include "api.h"

#include "core/suggest.h"
#include "routes.h"

#include <fmt/format.h>

namespace tutti::inspector {
namespace {

using namespace std::chrono_literals;

constexpr auto kLongestWait = 10s;
constexpr int kDeepestBody = 32;
constexpr std::size_t kMostKeys = 2000; ///< Those of an object are searched one by one.

const Route& route_to(std::string_view name, std::span<const Route> routes, std::span<const Route> others,
                      std::string_view other_method) {
    if (const auto route = std::ranges::find(routes, name, &Route::name); route != routes.end()) return *route;
    if (std::ranges::count(others, name, &Route::name) > 0)
        throw Rejection(Status::WrongMethod, fmt::format("{} takes {}", name, other_method));
    std::vector<std::string> names;
    for (const Route& route : routes) names.emplace_back(route.name);
    throw Rejection(Status::NotFound, fmt::format("the API has no \"{}\"{}", name, did_you_mean(name, names)));
}

Reply answer(Session& session, const Route& route, const Arguments& arguments) {
    arguments.require_only(route.keys);
    Request request{session, arguments};
    const Writer writer = session.errands.run([&] { return route.answer(request); }, request.asked + kLongestWait);
    if (!writer) throw Rejection(Status::Unavailable, "the world is not being stepped");
    return writer();
}

Arguments arguments_of(const Parameters& parameters) {
    Json object = Json::object();
    for (const auto& [key, value] : parameters)
        if (key != "token") object[key] = value;
    return Arguments(std::move(object));
}

Arguments arguments_of(const std::string& body) {
    const auto within_limits = [keys = std::size_t{0}](int depth, Json::parse_event_t event, const Json&) mutable {
        if (depth > kDeepestBody || (event == Json::parse_event_t::key && ++keys > kMostKeys))
            throw Rejection(Status::TooLarge,
                            fmt::format("a body may nest {} deep, and have {} keys", kDeepestBody, kMostKeys));
        return true;
    };
    try {
        Json object = body.empty() ? Json::object() : Json::parse(body, within_limits);
        if (!object.is_object()) throw Error("the body must be a JSON object");
        return Arguments(std::move(object));
    } catch (const Json::exception& failure) {
        throw Error(fmt::format("the body is not JSON: {}", failure.what()));
    }
}

} // namespace

Reply ask(Session& session, std::string_view question, const Parameters& parameters) {
    return answer(session, route_to(question, questions(), commands(), "POST"), arguments_of(parameters));
}

Reply command(Session& session, std::string_view name, const std::string& body) {
    const Route& route = route_to(name, commands(), questions(), "GET");
    return answer(session, route, arguments_of(body));
}

Reply reply_to_exception() {
    const auto refuse = [](Status status, const std::exception& failure, const std::string& choice = {}) {
        Json json{{"error", failure.what()}};
        if (!choice.empty()) json["choice"] = choice;
        return Reply{.body = to_text(json), .status = status};
    };
    try {
        throw;
    } catch (const Rejection& rejection) {
        return refuse(rejection.status, rejection, rejection.choice);
    } catch (const Refusal& refusal) {
        return refuse(Status::Conflict, refusal);
    } catch (const Error& failure) {
        return refuse(Status::BadRequest, failure);
    } catch (const std::exception& failure) {
        return refuse(Status::Failed, failure);
    }
}

struct EventStream::State {
    Arguments arguments;
    std::uint64_t next_line = arguments.count("log").value_or(0);
    std::uint64_t next_frame = arguments.count("frames").value_or(0);
    std::map<std::string, std::string> sent;
};

EventStream::EventStream(Session& session, const Parameters& parameters)
    : session_(session), state_(new State{arguments_of(parameters)}) {
    state_->arguments.require_only({"node", "log", "frames"});
}

EventStream::~EventStream() = default;

std::string EventStream::poll() {
    State& state = *state_;
    const auto selected = [&]() -> Json {
        try {
            return report_on(session_, state.arguments.node(session_.stage()));
        } catch (const Rejection&) {
            return nullptr;
        }
    };
    std::vector<std::pair<std::string, Json>> events;
    const auto gather = [&]() -> Writer {
        events.emplace_back("status", status_of(session_));
        if (state.arguments.has("node")) events.emplace_back("node", selected());
        const auto add_news = [&](const char* name, std::uint64_t& next, Json (*since)(Session&, std::uint64_t&)) {
            const std::uint64_t before = next;
            Json news = since(session_, next);
            if (next != before || !state.sent.contains(name)) events.emplace_back(name, std::move(news));
        };
        add_news("log", state.next_line, log_since);
        add_news("frames", state.next_frame, frames_since);
        return [] { return Reply(); };
    };
    session_.errands.run(gather, Clock::now() + 1s);

    std::string text;
    for (const auto& [name, json] : events)
        if (std::string data = to_text(json); std::exchange(state.sent[name], data) != data)
            text += fmt::format("event: {}\ndata: {}\n\n", name, data);
    return text;
}

} // namespace tutti::inspector
