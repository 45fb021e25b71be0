#include "lua/backend.h"

#include "lua/lua_lane.h"
#include "lua/lua_language.h"
#include "lua/reviser.h"
#include "lua/schema_reader.h"
#include "lua/type_descriptions.h"

#include <fmt/format.h>

namespace tutti {

std::unique_ptr<ScriptLanguage> make_lua_language(Simulation& simulation) {
    return std::make_unique<lua::Backend>(simulation);
}

namespace lua {

Diagnostic problem_in(const Code& code, const ScriptError& failure) {
    const bool is_placed = !failure.file.empty();
    const bool is_deep = failure.stack.find('\n') != std::string::npos;
    return {is_placed ? failure.file : code.path, is_placed ? failure.line : code.last_line,
            failure.what() + (is_deep ? "\n" + failure.stack : "")};
}

void refuse_receiver(const TypeInfo& owner, std::string_view member, const Node& node) {
    throw Error(fmt::format("{} belongs to {}, and {} is a {}", member, owner.name, node.path(), node.type().name));
}

Backend::Backend(Simulation& simulation)
    : simulation(simulation), code(simulation.project.files, simulation.project.settings.lockstep),
      watchdog(simulation.project.settings.entry_seconds), reviser_(std::make_unique<Reviser>(*this)) {
    probe_lane_.state.instances = probe_lane_.instances.data();
    describe_types(*this);
}

Backend::~Backend() = default;

void Backend::load(Script& script) {
    const Code& compiled = code.script(script.path);
    scripts.resize(std::max<std::size_t>(scripts.size(), script.index + 1));
    scripts[script.index].code = &compiled;
    scripts[script.index].stops = std::make_shared<std::atomic<int>>();
    script.problems = compiled.problems;
    if (compiled.bytecode.empty()) return;

    const Effects& effects = compiled.facts.effects;
    script.runs_alone = effects.loads_code || effects.carries_values;
    if (script.runs_alone) {
        const char* cause = effects.loads_code
                                ? "or one of its modules names load, whose code cannot be foreseen, so it runs serially"
                                : "may store over a value that it read before changing another node, so it runs "
                                  "serially; storing first would let it run in parallel";
        script.problems.push_back({script.path, 0, fmt::format("{} {}", script.path, cause), Severity::Info});
    }
    for (const Code* part : code.notable_parts(compiled)) {
        if (part->takes_snapshots) simulation.poses.enable();
        if (part->searches_space) simulation.tags.track_positions();
        if (!code.is_stateful(*part)) continue;
        script.runs_alone = script.needs_first_lane = true;
        script.problems.push_back({part->path, 0,
                                   fmt::format("{} changes its state after loading, so the scripts that require it "
                                               "share the first lane and run serially; mark a mere cache ---@per_lane",
                                               part->path),
                                   Severity::Info});
    }

    try {
        const Values findings = probe().perform(Operation::Inspect, std::array<Value, 1>{script.index});
        scripts[script.index].markers = *findings.front().table().find("markers");
        scripts[script.index].keys = *findings.front().table().find("keys");
        read_schema(findings.front().table(), compiled, code, simulation.project.types, script);
        script.loaded = true;
    } catch (const ScriptError& failure) {
        script.problems.push_back(problem_in(compiled, failure));
    }
}

std::vector<Script> Backend::revise(const FileChanges& changes) { return reviser_->revise(changes); }

LuaLane& Backend::probe() {
    if (!probe_) probe_ = std::make_unique<LuaLane>(*this, probe_lane_, LuaLane::Role::Probe);
    return *probe_;
}

void Backend::drop_probe() { probe_.reset(); }

std::vector<std::string> Backend::list_scripts() {
    code.survey();
    std::vector<std::string> paths = simulation.project.files.list(".lua");
    for (const std::string& path : paths)
        for (const Diagnostic& problem : code.problems_of(path)) simulation.journal.report(problem);
    std::erase_if(paths, [&](const std::string& path) { return code.is_required(path); });
    return paths;
}

std::unique_ptr<ScriptLane> Backend::make_lane(Lane& lane) {
    return std::make_unique<LuaLane>(*this, lane, LuaLane::Role::World);
}

LuaLane& Backend::lane(LaneId id) {
    Lane& lane = simulation.roster.lanes()[id];
    if (!lane.scripts) lane.scripts = make_lane(lane);
    return static_cast<LuaLane&>(*lane.scripts);
}

template <class Visit>
void Backend::for_each_lane(const Visit& visit) const {
    for (Lane& lane : simulation.roster.lanes())
        if (lane.scripts) visit(static_cast<LuaLane&>(*lane.scripts));
}

void Backend::end_frame() {
    if (lent_tables < std::max(kLentTablesWorthASweep, kept_tables_)) return;
    Table viewed;
    for_each_lane([&](LuaLane& lane) {
        const Values handles = lane.perform(Operation::ListViewed, {});
        std::ranges::copy(handles.front().table().items, std::back_inserter(viewed.items));
    });
    kept_tables_ = viewed.items.size();
    lent_tables = 0;
    const std::array<Value, 1> arguments{std::move(viewed)};
    for_each_lane([&](LuaLane& lane) { lane.perform(Operation::KeepLent, arguments); });
}

void Backend::add_to(WorldStats& stats) const {
    for_each_lane([&](const LuaLane& lane) {
        stats.script_heap_bytes += lane.heap.bytes();
        stats.traces += lane.traces;
        stats.trace_flushes += lane.flushes;
        stats.blacklistings += lane.blacklistings;
    });
}

} // namespace lua
} // namespace tutti
