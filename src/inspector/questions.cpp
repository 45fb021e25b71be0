#include "routes.h"

#include <fmt/format.h>

namespace tutti::inspector {
namespace {

constexpr std::array kSeverities{"trace", "info", "warning", "error"};
constexpr std::array kParts{"parallel", "resumed", "serial"};

double microseconds(double seconds) { return std::round(seconds * 1e8) / 100; }

Json label_of(const History::Step* step) { return step ? Json(step->label) : Json(); }

Writer answer_tree(Request& request) {
    const std::optional<std::uint64_t> since = request.arguments.count("since");
    if (!request.session.can_afford(request.asked)) return {};
    return [news = request.session.tree_feed.news(request.session.stage(), since)]() -> Reply {
        std::vector<std::string> types;
        Json rows = Json::array();
        for (const TreeFeed::Row& row : news.rows) {
            const auto type = static_cast<std::size_t>(std::ranges::find(types, row.type->name) - types.begin());
            if (type == types.size()) types.push_back(row.type->name);
            rows.push_back({row.node, row.parent, row.order, row.name, type, row.flags});
        }
        Json json{
            {"revision", news.revision}, {"complete", news.is_complete}, {"types", types}, {"removed", news.removed}};
        json["nodes"] = std::move(rows);
        return {to_text(json)};
    };
}

Writer answer_types(Request& request) {
    Json json{{"nodes", Json::array()}, {"assets", Json::array()}};
    for (const TypeInfo& type : request.session.setup.project.types.all())
        if (type.kind == Kind::Node || type.kind == Kind::Asset)
            json[type.kind == Kind::Node ? "nodes" : "assets"].push_back(
                {{"name", type.name},
                 {"base", type.base ? Json(type.base->name) : Json()},
                 {"description", type.description}});
    return writer_of(std::move(json));
}

Writer answer_files(Request& request) {
    const Project& project = request.session.setup.project;
    const std::string name = request.arguments.text_or_none("accepts");
    return [&project, &accepted = project.types.get(name.empty() ? "Asset" : name, Kind::Asset)]() -> Reply {
        const Assets assets(project);
        // Only its contents tell what a TOML file is, and a scene may be large.
        const bool may_be_toml = project.types.find("Prefab")->is_a(accepted) ||
                                 project.types.find("Data")->is_a(accepted) ||
                                 std::ranges::count(accepted.extensions, ".toml") > 0;
        Json files = Json::array();
        for (const std::string& file : project.files.list()) {
            if (file == kSettingsFile || (!may_be_toml && ProjectFiles::has_extension(file, ".toml"))) continue;
            try {
                if (project.files.exists(file) && assets.type_for(file).is_a(accepted))
                    files.push_back("res://" + file);
            } catch (const Error&) {
                // A broken file is nothing to offer.
            }
        }
        return {to_text({{"files", std::move(files)}})};
    };
}

Writer answer_poses(Request& request) {
    const std::string format = request.arguments.text_or_none("format");
    if (!format.empty() && format != "json" && format != "binary")
        throw Error(fmt::format("format takes json or binary, not \"{}\"", format));
    return request.session.can_afford(request.asked) ? poses_of(request.session.stage(), format == "binary") : Writer();
}

Writer answer_profile(Request& request) {
    Session& session = request.session;
    if (!request.first_tried_at) request.first_tried_at = session.frames;
    if (session.frames == request.first_tried_at && !session.is_paused()) return session.time_next_frame(), Writer();
    return [frame = session.timed]() -> Reply {
        Json spans = Json::array();
        for (const FrameProfile::Span& span : frame->spans)
            spans.push_back({{"phase", span.phase},
                             {"wave", span.wave},
                             {"round", span.round},
                             {"lane", span.part == FrameProfile::Part::Resumed ? Json() : Json(span.lane)},
                             {"part", kParts[static_cast<std::size_t>(span.part)]},
                             {"name", span.name},
                             {"calls", span.calls},
                             {"waited", span.waited},
                             {"start", microseconds(span.start)},
                             {"duration", microseconds(span.end - span.start)}});
        return {to_text(
            {{"frame", frame->number}, {"duration", microseconds(frame->seconds)}, {"spans", std::move(spans)}})};
    };
}

template <Json (*Since)(Session&, std::uint64_t&)>
Writer answer_since(Request& request) {
    std::uint64_t next = request.arguments.count("since").value_or(0);
    return writer_of(Since(request.session, next));
}

} // namespace

std::span<const Route> questions() {
    static const std::array routes{
        Route{"status", {}, [](Request& request) { return writer_of(status_of(request.session)); }},
        Route{"tree", {"since"}, answer_tree},
        Route{"node",
              {"node"},
              [](Request& request) {
                  return writer_of(report_on(request.session, request.arguments.node(request.session.stage())));
              }},
        Route{"types", {}, answer_types},
        Route{"files", {"accepts"}, answer_files},
        Route{"poses", {"format"}, answer_poses},
        Route{"log", {"since"}, answer_since<log_since>},
        Route{"frames", {"since"}, answer_since<frames_since>},
        Route{"profile", {}, answer_profile},
    };
    return routes;
}

Writer writer_of(Json json) {
    return [json = std::move(json)] { return Reply{to_text(json)}; };
}

Json status_of(Session& session) {
    Simulation& world = session.stage().world;
    const Editor* editor = session.editor;
    const WorldStats& work = world.runner.stats();
    return {{"project", world.project.settings.name},
            {"scene", editor ? Json(editor->file()) : Json()},
            {"mode", !editor                ? "game"
                     : session.is_editing() ? "editor"
                                            : "play"},
            {"paused", session.is_paused()},
            {"frame", session.is_editing() ? 0 : world.frame()},
            {"nodes", world.tree.size() - (world.tree.global_root ? 1 : 0)},
            {"tree", session.tree_feed.revision(world.tree)},
            {"activity", session.commands + world.journal.history->total + work.parallel_calls + work.serial_calls},
            {"unsaved", editor && editor->has_unsaved_edits()},
            {"conflict", editor && editor->is_in_conflict()},
            {"undo", label_of(session.is_editing() ? editor->history().last() : nullptr)},
            {"redo", label_of(session.is_editing() ? editor->history().next() : nullptr)},
            {"tuned", session.tuned.size()},
            {"run", session.run}};
}

Json log_since(Session& session, std::uint64_t& next) {
    const LogHistory& history = *session.stage().world.journal.history;
    const std::uint64_t oldest = history.total - history.lines.size();
    Json lines = Json::array();
    for (next = std::clamp(next, oldest, history.total); next < history.total; ++next) {
        const LogLine& line = history.lines[next - oldest];
        lines.push_back({{"number", next},
                         {"severity", kSeverities[static_cast<std::size_t>(line.severity)]},
                         {"sink", line.sink},
                         {"node", line.node},
                         {"text", line.text},
                         {"file", line.file},
                         {"line", line.line},
                         {"stack", line.stack}});
    }
    return {{"next", next}, {"lines", std::move(lines)}};
}

Json frames_since(Session& session, std::uint64_t& next) {
    const std::uint64_t oldest = session.frames - std::min<std::uint64_t>(session.frames, Session::kMostFrameTimes);
    Json times = Json::array();
    for (next = std::clamp(next, oldest, session.frames); next < session.frames; ++next)
        times.push_back(std::round(session.frame_seconds[next % Session::kMostFrameTimes] * 1e7) / 1e4);
    return {{"next", next}, {"ms", std::move(times)}};
}

} // namespace tutti::inspector
