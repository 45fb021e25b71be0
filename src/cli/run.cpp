#include "commands.h"
#include "pace.h"

#include <tutti/physics.h>
#include <tutti/tutti.h>

#include <fstream>

#include <fmt/core.h>

namespace tutti::cli {
namespace {

bool goes_on(const World& world) { return !is_interrupted() && !world.quit_code(); }

void run_frames(World& world, Inspector* inspector, std::uint64_t frames, double seconds) {
    while (world.frame() < frames && goes_on(world)) {
        const std::uint64_t before = world.frame();
        world.step(seconds);
        const bool is_paused = world.frame() == before;
        if (is_paused && inspector)
            inspector->serve_until(std::chrono::steady_clock::now() + std::chrono::milliseconds(10));
    }
}

void require_written(const std::ofstream& file, const std::string& path) {
    if (!file) throw Error(fmt::format("cannot write {}: {}", path, std::generic_category().message(errno)));
}

void print_stats(const WorldStats& stats, std::uint64_t frames) {
    const double seconds = stats.serial_seconds + stats.parallel_seconds;
    fmt::print("{} frames, {} nodes, {:.1f} MB of script heap.\n", frames, stats.nodes,
               static_cast<double>(stats.script_heap_bytes) / 1e6);
    fmt::print("{} calls in parallel rounds, of which {} had to wait; {} in the serial part.\n", stats.parallel_calls,
               stats.suspensions, stats.serial_calls);
    if (frames > 0)
        fmt::print("{:.3f} ms of work a frame, {:.0f}% of it on one thread alone.\n",
                   1000 * seconds / static_cast<double>(frames), 100 * stats.serial_seconds / seconds);
}

} // namespace

int run(const RunOptions& options) {
    catch_interrupts();
    Runtime runtime({.project = options.project, .workers = options.workers});
    add_physics(runtime.types());
    const std::unique_ptr<World> world = runtime.load({.scene = options.scene,
                                                       .seed = options.seed,
                                                       .first_delta = options.dt,
                                                       .watch = options.watch,
                                                       .kind = options.editor ? WorldKind::Editor : WorldKind::Game});
    // Found out now, not after a long run. Appending leaves an earlier dump whole until there is a new one.
    if (!options.dump.empty() && !std::filesystem::is_other(options.dump))
        require_written(std::ofstream(options.dump, std::ios::app), options.dump);

    std::unique_ptr<Inspector> inspector;
    if (options.inspect) announce(*(inspector = std::make_unique<Inspector>(*world, InspectorOptions{options.port})));

    if (options.frames)
        run_frames(*world, inspector.get(), *options.frames, options.dt);
    else
        run_in_real_time(
            options.dt, inspector.get(), [&](double seconds) { world->step(seconds); },
            [&] { return goes_on(*world); });
    inspector.reset();

    if (!options.dump.empty()) {
        std::ofstream file(options.dump, std::ios::binary);
        dump(*world, file);
        file.close();
        require_written(file, options.dump);
    }
    const WorldStats before_shutdown = world->stats();
    world->shutdown();
    if (options.stats) print_stats(before_shutdown, world->frame());
    if (const int code = world->quit_code().value_or(0); code != 0) return code;
    return world->stats().script_errors > 0 ? ScriptFailed : Success;
}

} // namespace tutti::cli
