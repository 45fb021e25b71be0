// What docs/inspector-api.md describes. All of it runs on the world's thread, and throws Error to refuse.
#pragma once

#include "arguments.h"
#include "session.h"

namespace tutti::inspector {

struct Request {
    Session& session;
    const Arguments& arguments;
    Clock::time_point asked = Clock::now();
    std::optional<std::uint64_t> first_tried_at; ///< In the session's frames.
};

struct Route {
    std::string_view name;
    std::vector<std::string> keys;
    /// As an errand's Work.
    Writer (*answer)(Request&) = nullptr;
};

std::span<const Route> questions();
std::span<const Route> commands();

Writer writer_of(Json json);

Json status_of(Session& session);
Json report_on(Session& session, Slot node);
/// The lines or frames from `next` on, which is moved past them.
Json log_since(Session& session, std::uint64_t& next);
Json frames_since(Session& session, std::uint64_t& next);
Writer poses_of(const Stage& stage, bool as_binary);

/// One of a node's scripts as the API lists them, which includes those that did not load.
struct ListedScript {
    std::string path;
    std::uint32_t repeat = 0;
    bool is_inherited = false;
};
std::vector<ListedScript> listed_scripts(const Stage& stage, Slot node);

} // namespace tutti::inspector
