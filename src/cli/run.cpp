#include "commands.h"

#include <tutti/tutti.h>

#include <atomic>
#include <csignal>
#include <fstream>
#include <thread>

#include <fmt/core.h>

namespace tutti::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// After a longer stall, as under a debugger, game time goes on from where it was instead of leaping.
constexpr double kLongestFrame = 0.25;

std::atomic<bool> interrupted = false;

/// The first signal asks for an orderly shutdown. A second one finds the default action, and ends the process.
void catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool goes_on(const World& world) { return !interrupted && !world.quit_code(); }

void run_in_real_time(World& world, double period) {
    Clock::time_point last = Clock::now();
    Clock::time_point due = last;
    for (double seconds = period; goes_on(world);) {
        world.step(seconds);
        due = std::max(due + std::chrono::duration_cast<Clock::duration>(Seconds(period)), Clock::now());
        while (goes_on(world) && Clock::now() < due)
            std::this_thread::sleep_until(std::min(due, Clock::now() + std::chrono::milliseconds(50)));
        const Clock::time_point now = Clock::now();
        seconds = std::min(Seconds(now - std::exchange(last, now)).count(), std::max(period, kLongestFrame));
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
    const std::unique_ptr<World> world = runtime.load({.scene = options.scene,
                                                       .seed = options.seed,
                                                       .first_delta = options.dt,
                                                       .watch = options.watch,
                                                       .kind = options.editor ? WorldKind::Editor : WorldKind::Game});
    // Found out now, not after a long run. Appending leaves an earlier dump whole until there is a new one.
    if (!options.dump.empty() && !std::filesystem::is_other(options.dump))
        require_written(std::ofstream(options.dump, std::ios::app), options.dump);

    if (options.frames)
        while (world->frame() < *options.frames && goes_on(*world)) world->step(options.dt);
    else
        run_in_real_time(*world, options.dt);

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
