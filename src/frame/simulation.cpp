#include "frame/simulation.h"

#include "core/folder_watcher.h"
#include "frame/reloader.h"

#include <cmath>

#include <fmt/format.h>

namespace tutti {

Simulation::Simulation(const Setup& setup, const WorldOptions& options)
    : setup(setup), project(setup.project), seed(options.seed), tree(project.types.get<Node3D>()), assets(project),
      saves(project.files, assets), roster(project.settings.lanes), journal(roster, options.log),
      clock(roster.state().time, options.first_delta, project.settings.physics_rate, options.kind == WorldKind::Editor),
      tags(tree, setup.pool), poses(tree, roster, setup.pool), language(setup.make_language(*this)),
      scripts(*language, journal),
      blueprints(project, assets, scripts, [this](const Diagnostic& problem) { journal.report(problem); }),
      batcher(tree, roster, scripts, options.kind), schedule(roster, batcher), dependencies(tree, roster, schedule),
      learner(tree, roster, schedule), arbiter(tree, roster, learner, scripts, journal),
      runner({tree, roster, arbiter, learner, journal, *language, setup.pool}, setup.smallest_shared_wave,
             [this] {
                 journal.merge();
                 mail.merge();
                 changes.merge();
             }),
      alarms(roster, batcher, runner), mail(tree, roster, batcher, runner, journal),
      lifecycle({tree, roster, batcher, schedule, arbiter, runner, alarms, mail}), placement(tree, roster),
      builder({*this, tree, roster, placement, scripts, runner, journal, setup.pool}, seed),
      modules(*this, project, setup.pool, journal),
      changes({tree, roster, journal, clock, schedule, dependencies, learner, placement, alarms, mail, tags, poses,
               lifecycle, modules}),
      scenes({project, tree, journal, *language, scripts, blueprints, builder, lifecycle, changes, tags, poses}),
      kind_(options.kind),
      reloader_(std::make_unique<Reloader>(Reloader::Parts{tree, assets, roster, journal, *language, scripts,
                                                           blueprints, batcher, schedule, runner, builder})),
      watcher_(options.watch ? std::make_unique<FolderWatcher>(setup.folder) : nullptr) {}

Simulation::~Simulation() { shutdown(); }

std::vector<NodeId> Simulation::load(const std::string& scene) {
    const Scoped busy(is_busy_, true);
    std::vector<NodeId> nodes = scenes.load(scene, outside());
    runner.reset_stats();
    return nodes;
}

std::vector<NodeId> Simulation::replace_scene(const std::string& scene) {
    settle();
    const Scoped busy(is_busy_, true);
    return scenes.replace(scene, {}, outside());
}

Builder::Outside Simulation::outside() const {
    return blueprints.is_lenient ? Builder::Outside::Forgiven : Builder::Outside::Required;
}

void Simulation::announce_save() {
    settle();
    const Scoped busy(is_busy_, true);
    lifecycle.save(tree.subtree(tree.world_root));
    changes.settle();
}

void Simulation::settle() {
    require_idle("edited");
    const Scoped busy(is_busy_, true);
    changes.settle();
}

void Simulation::step(double seconds) {
    require_idle("stepped");
    if (!std::isfinite(seconds) || seconds < 0) throw Error(fmt::format("a frame cannot last {} seconds", seconds));
    if (watcher_) reload_changed_files();
    if (spectator && !spectator->before_frame()) return;
    run_frame(seconds);
    if (spectator) spectator->after_frame();
}

void Simulation::run_frame(double seconds) {
    const Scoped busy(is_busy_, true);
    const auto start = std::chrono::steady_clock::now();
    const double shared_before = runner.shared_seconds() + modules.shared_seconds();

    changes.settle(); // What the host asked for between frames.
    clock.begin_frame(seconds);
    lifecycle.admit_newborn();
    tags.refresh();
    poses.capture_all();

    if (kind_ == WorldKind::Editor)
        run_phase(Phase::EditorTick);
    else
        run_game_phases();

    clock.end_frame();
    learner.end_frame();
    builder.end_frame();
    language->end_frame();
    scenes.change_if_requested();
    write_saves();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    serial_seconds_ += elapsed.count() - (runner.shared_seconds() + modules.shared_seconds() - shared_before);
}

void Simulation::run_game_phases() {
    run_phase(Phase::EarlyTick);
    run_phase(Phase::Tick);
    alarms.ring();
    changes.settle();
    run_fixed_steps();
    run_phase(Phase::PostPhysics);
    run_phase(Phase::LateTick);
    run_phase(Phase::End);
}

void Simulation::run_fixed_steps() {
    const int steps = clock.take_physics_steps();
    modules.after_ticks(steps);
    changes.settle();
    for (int step = 0; step < steps; ++step) {
        const auto in_step = clock.enter_physics_step();
        run_phase(Phase::PhysicsTick);
        modules.step(delta());
        changes.settle();
    }
}

void Simulation::reload(const std::vector<std::string>& paths) {
    require_idle("reloaded");
    const Scoped busy(is_busy_, true);
    changes.settle();
    reloader_->reload(paths);
    changes.settle();
}

void Simulation::reload_changed_files() {
    const FolderWatcher::News news = watcher_->poll();
    for (const Diagnostic& problem : news.problems) journal.report(problem);
    if (!news.files.empty()) reload(news.files);
}

void Simulation::run_phase(Phase phase) {
    dependencies.refresh();
    schedule.refresh();
    for (auto& [number, wave] : schedule.waves(phase)) {
        runner.run(wave);
        mail.deliver();
    }
    changes.settle();
}

void Simulation::write_saves() {
    // A script that saves the game in `destroy` must not do so for a scene that was only being edited.
    if (kind_ != WorldKind::Editor)
        for (const Diagnostic& problem : saves.flush()) journal.report(problem);
    journal.flush();
}

void Simulation::shutdown() {
    require_idle("shut down");
    const Scoped busy(is_busy_, true);
    changes.settle();
    std::vector<NodeId> roots; // The global nodes go last, as they came first.
    for (const Slot root : {tree.world_root, tree.global_root})
        if (root) roots.push_back(tree.id(root));
    for (const NodeId& root : roots) lifecycle.finish({&root, 1});
    const std::vector<NodeId> nodes = lifecycle.finish(roots);

    // With no interpreter left, none has to be told which nodes go.
    language->add_to(closed_lanes_);
    for (Lane& lane : roster.lanes()) lane.scripts.reset();
    changes.erase(nodes);
    changes.settle();
    write_saves();
    journal.summarize();
}

void Simulation::change_scene(std::string_view scene, Table values) {
    require_alone("changing the scene");
    scenes.request_change(scene, std::move(values));
}

std::vector<Node*> Simulation::tagged(std::string_view tag) const {
    std::vector<Slot> slots;
    tags.list(tag, slots);
    return tree.objects(slots);
}

Asset Simulation::load_asset(std::string_view path) {
    if (Asset known = assets.find(path)) return known;
    require_alone("loading an asset");
    return assets.load(path);
}

void Simulation::send(const std::string& event, const Table& payload) {
    const TypeInfo* type = project.types.find(event);
    const bool is_typed = type && type->kind == Kind::Table;
    mail.emit({}, event, std::array<Value, 1>{is_typed ? complete_record(*type, payload, tree) : payload});
}

void Simulation::listen(const std::string& event, std::function<void(const Table&)> listener) {
    auto unpack = [listener = std::move(listener)](std::span<const Value> arguments) {
        listener(arguments[0].table());
    };
    mail.connect({}, event, {.callback = std::make_shared<const Handler>(std::move(unpack))});
}

void Simulation::require_alone(std::string_view action) const {
    if (roster.in_round || in_local_call)
        throw Error(fmt::format("{} needs the world to itself, so a function that is local() cannot do it", action));
}

void Simulation::require_idle(std::string_view action) const {
    if (is_busy_ || runner.is_running())
        throw Error(fmt::format("a world cannot be {} from within its own frame", action));
}

void Simulation::flush_if_idle() {
    if (!is_busy_ && !runner.is_running()) journal.flush();
}

WorldStats Simulation::stats() const {
    WorldStats stats = runner.stats();
    stats.nodes = tree.size() - (tree.global_root ? 1 : 0);
    stats.script_errors = journal.fault_count();
    stats.serial_seconds = serial_seconds_;
    stats.parallel_seconds += modules.job_seconds();
    stats.traces = closed_lanes_.traces;
    stats.trace_flushes = closed_lanes_.trace_flushes;
    stats.blacklistings = closed_lanes_.blacklistings;
    language->add_to(stats);
    return stats;
}

} // namespace tutti
