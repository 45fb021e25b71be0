// The API as the threads of requests see it, apart from HTTP.
#pragma once

#include "reply.h"

#include <map>
#include <memory>

namespace tutti::inspector {

class Session;

using Parameters = std::multimap<std::string, std::string>;

// These throw Error to refuse.
Reply ask(Session& session, std::string_view question, const Parameters& parameters);
Reply command(Session& session, std::string_view name, const std::string& body);

/// For the exception that is being handled.
Reply reply_to_exception();

class EventStream {
public:
    /// Throws Error.
    EventStream(Session& session, const Parameters& parameters);
    ~EventStream();

    /// The server-sent events for what has changed since the last call, if anything has.
    std::string poll();

private:
    struct State;
    Session& session_;
    std::unique_ptr<State> state_;
};

} // namespace tutti::inspector
