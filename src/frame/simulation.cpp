#include "frame/simulation.h"

#include "core/scoped.h"
#include "scene/data_file.h"
#include "scene/document.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace tutti {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// Each `destroy` may make and remove more nodes. What is left after this many passes waits for the next phase.
constexpr int kMostSettlingPasses = 1000;

} // namespace

Simulation::Simulation(const Setup& setup, const WorldOptions& options)
    : project(setup.project), seed(options.seed), tree(project.types.get<Node3D>()), assets(project),
      roster(project.settings.lanes), journal(roster, options.log), language(setup.make_language(*this)),
      scripts(*language, journal), batcher_(tree, roster, scripts), schedule_(roster, batcher_),
      dependencies_(tree, roster, schedule_), learner_(tree, roster, schedule_), placement_(tree, roster),
      arbiter(tree, roster, learner_, scripts, journal),
      runner({tree, roster, arbiter, learner_, journal, *language, setup.pool}, setup.smallest_shared_wave,
             [this] {
                 journal.merge();
                 commands_.merge();
             }),
      lifecycle({tree, roster, batcher_, schedule_, arbiter, runner}),
      blueprints_(project, assets, scripts, [this](const Diagnostic& problem) { journal.report(problem); }),
      builder_({*this, tree, roster, placement_, scripts, runner, journal, setup.pool}, options.seed),
      clock_(roster.state().time, options.first_delta), commands_(roster) {}

Simulation::~Simulation() { shutdown(); }

const Blueprint& Simulation::blueprint_named_in_settings(const std::string& path, int line) {
    try {
        return blueprints_.of_file(path);
    } catch (const LoadError&) {
        throw;
    } catch (const Error& failure) {
        throw LoadError({{line > 0 ? kSettingsFile : path, line, failure.what()}});
    }
}

std::vector<Builder::Draft> Simulation::construct_globals() {
    std::vector<Builder::Draft> drafts(1 + project.settings.globals.size());
    builder_.construct(drafts.front(), blueprints_.of_type(project.types.get<Node>()), 0, "global");
    tree.global_root = drafts.front().slots.front();
    for (std::size_t index = 1; index < drafts.size(); ++index)
        builder_.construct(drafts[index],
                           blueprint_named_in_settings(project.settings.globals[index - 1], project.globals_line),
                           tree.global_root);
    return drafts;
}

void Simulation::load(const std::string& scene) {
    const Scoped busy(is_busy_, true);
    std::vector<Builder::Draft> globals;
    Builder::Draft level;
    try {
        const Blueprint& blueprint =
            scene.empty() ? blueprint_named_in_settings(project.settings.main_scene, project.main_scene_line)
                          : blueprint_named_in_settings(scene, 0);
        globals = construct_globals();
        builder_.construct(level, blueprint, 0);
        tree.world_root = level.slots.front();
        for (Builder::Draft& draft : globals) builder_.connect(draft, Builder::Outside::Expected);
        builder_.connect(level, Builder::Outside::Required);
    } catch (...) {
        tree.world_root = tree.global_root = 0; // Nothing has started, so nothing is to be shut down.
        throw;
    }

    for (const Builder::Draft& draft : globals) builder_.attach(draft, false);
    const std::vector<NodeId> nodes = builder_.attach(level, true);
    lifecycle.start(tree.subtree(tree.global_root), [this] { settle(); });
    lifecycle.start(nodes, [this] { settle(); });
}

void Simulation::check() {
    const auto attempt = [&](const std::string& file, const auto& action) {
        Diagnostics problems;
        ElementReader(file, problems).attempt(0, action);
        for (const Diagnostic& problem : problems) journal.report(problem);
    };
    attempt(kSettingsFile, [&] { construct_globals(); });
    if (project.main_scene_line > 0)
        attempt(kSettingsFile,
                [&] { blueprint_named_in_settings(project.settings.main_scene, project.main_scene_line); });

    for (const std::string& file : project.files.list(".toml")) {
        Builder::Draft draft;
        attempt(file, [&] {
            const bool is_main = file == project.settings.main_scene;
            const bool is_scene = is_main || file.starts_with("scenes/") || file.starts_with("prefabs/");
            if (file == kSettingsFile || !(is_scene || describes_nodes(parse_toml(project.files.read(file), file))))
                return;
            builder_.construct(draft, blueprints_.of_file(file), 0);
            for (const Blueprint::Entry& node : draft.blueprint->nodes)
                for (const Script* script : node.spec->scripts) scripts.check_against(*script, *node.spec->type);
            tree.world_root = is_main ? draft.slots.front() : 0;
            builder_.connect(draft, is_main ? Builder::Outside::Required : Builder::Outside::Unknown);
        });
        builder_.discard(draft);
    }
    for (const std::string& file : language->list_scripts())
        scripts.check_against(scripts.script(file), project.types.get<Node>());
    tree.global_root = 0;
    journal.flush();
}

void Simulation::step(double seconds) {
    if (is_busy_ || runner.is_running()) throw Error("a world cannot be stepped from within its own frame");
    if (!std::isfinite(seconds) || seconds < 0) throw Error(fmt::format("a frame cannot last {} seconds", seconds));
    const Scoped busy(is_busy_, true);
    const auto start = std::chrono::steady_clock::now();
    const double shared_before = runner.shared_seconds();

    settle(); // What the host asked for between frames.
    clock_.begin_frame(seconds);
    lifecycle.admit_newborn();
    for (const Phase phase : kFramePhases) run_phase(phase);

    clock_.end_frame();
    learner_.end_frame();
    builder_.end_frame();
    language->end_frame();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    serial_seconds_ += elapsed.count() - (runner.shared_seconds() - shared_before);
}

void Simulation::run_phase(Phase phase) {
    dependencies_.refresh();
    schedule_.refresh();
    for (auto& [number, wave] : schedule_.waves(phase)) runner.run(wave);
    settle();
}

void Simulation::settle() {
    for (int pass = 0; pass < kMostSettlingPasses && !commands_.empty(); ++pass) {
        commands_.take(due_commands_);
        for (const command::Any& due : due_commands_)
            std::visit(
                Overloaded{
                    [&](const command::Remove& remove) { removals_.push_back(remove.node); },
                    [&](const command::Depend& edge) { dependencies_.set(edge.later, edge.earlier, edge.wanted); },
                    [&](const command::ScaleTime& time) { clock_.set_scale(time.scale); },
                    [&](const command::Pause& time) { clock_.set_paused(time.paused); },
                    [&](const command::Quit& quit) { quit_code_ = quit_code_.value_or(quit.code); },
                },
                due);
        remove(removals_);
    }
    learner_.apply();
    journal.flush();
}

void Simulation::remove(std::vector<NodeId>& tops) {
    std::erase_if(tops, [&](NodeId top) { return !tree.contains(top); });
    if (tops.empty()) return;
    // A node below another that goes is taken along with it.
    std::vector<NodeId> sorted = tops;
    std::ranges::sort(sorted);
    std::erase_if(tops, [&](NodeId top) {
        for (Slot above = tree[top.slot].parent; above; above = tree[above].parent)
            if (roster[above].doomed && std::ranges::binary_search(sorted, tree.id(above))) return true;
        return false;
    });
    erase(lifecycle.finish(tops));
    tops.clear();
}

void Simulation::erase(std::span<const NodeId> nodes) {
    std::vector<std::vector<InstanceId>> instances(roster.lanes().size());
    for (const NodeId node : nodes)
        roster.for_each_script(node.slot, [&](InstanceId id) { instances[roster[node.slot].lane].push_back(id); });
    for (Lane& lane : roster.lanes())
        if (lane.scripts) lane.scripts->forget(nodes, instances[lane.id]);

    for (const NodeId node : nodes) {
        learner_.erase(node.slot);
        dependencies_.note_change(node.slot);
        schedule_.erase(node.slot);
        placement_.erase(node.slot);
        roster.erase(node.slot);
        tree.erase(node.slot);
    }
}

void Simulation::shutdown() {
    if (is_busy_ || runner.is_running()) throw Error("a world cannot be shut down from within its own frame");
    const Scoped busy(is_busy_, true);
    settle();
    std::vector<NodeId> roots; // The global nodes go last, as they came first.
    for (const Slot root : {tree.world_root, tree.global_root})
        if (root) roots.push_back(tree.id(root));
    for (const NodeId& root : roots) lifecycle.finish({&root, 1});
    const std::vector<NodeId> nodes = lifecycle.finish(roots);

    // With no interpreter left, none has to be told which nodes go.
    language->add_to(closed_lanes_);
    closed_lanes_.script_heap_bytes = 0;
    for (Lane& lane : roster.lanes()) lane.scripts.reset();
    erase(nodes);
    settle();
    journal.summarize();
}

Slot Simulation::create(Slot parent, std::string_view what, const Table& values) {
    const bool is_file = what.find_first_of("./\\") != std::string_view::npos;
    const Blueprint& blueprint =
        is_file ? blueprints_.of_file(what) : blueprints_.of_type(project.types.get(what, Kind::Node));
    const Value* name = values.find("name");
    if (name && name->kind() != Kind::String) throw Error(describe_mismatch("name", {Kind::String}, *name, tree));
    if (name) require_node_name(name->as<std::string>());

    Builder::Draft draft;
    try {
        builder_.construct(draft, blueprint, parent, name ? name->as<std::string>() : std::string_view());
        builder_.connect(draft, Builder::Outside::Expected);
        builder_.customize(draft, values);
    } catch (...) {
        builder_.discard(draft);
        throw;
    }
    lifecycle.start(builder_.attach(draft, false), {});
    return draft.slots.front();
}

Asset Simulation::load_asset(std::string_view path) {
    if (Asset known = assets.find(path)) return known;
    require_alone("loading an asset");
    return assets.load(path);
}

void Simulation::require_alone(std::string_view action) const {
    if (roster.in_round || in_local_call)
        throw Error(fmt::format("{} needs the world to itself, so a function that is local() cannot do it", action));
}

void Simulation::flush_if_idle() {
    if (!is_busy_ && !runner.is_running()) journal.flush();
}

WorldStats Simulation::stats() const {
    WorldStats stats = runner.stats();
    stats.nodes = tree.size() - (tree.global_root ? 1 : 0);
    stats.script_errors = journal.fault_count();
    stats.serial_seconds = serial_seconds_;
    stats.traces = closed_lanes_.traces;
    stats.trace_flushes = closed_lanes_.trace_flushes;
    stats.blacklistings = closed_lanes_.blacklistings;
    language->add_to(stats);
    return stats;
}

} // namespace tutti
