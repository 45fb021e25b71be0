// The edit loop: reloading a script, editing a large scene, and what the inspector takes from a frame.
#include "contender/files.h"
#include "contender/meters.h"
#include "server/workloads.h"

#include <tutti/inspector.h>
#include <tutti/tutti.h>

#include <algorithm>
#include <thread>

#include <fmt/core.h>
#include <httplib.h>

namespace tutti::bench {
namespace {

using namespace std::chrono_literals;

constexpr double kFrame = 1.0 / 60;

/// A project of movers: all from one table, or each from its own.
class Movers {
public:
    Movers(int count, bool has_table_each) {
        const std::string keys = "type = \"Node3D\"\nscripts = [\"mover.lua\"]\n";
        std::string scene = "[[node]]\nname = \"level\"\n";
        if (!has_table_each) scene += fmt::format("\n[[node]]\nname = \"mover\"\ncount = {}\n{}", count, keys);
        for (int number = 1; has_table_each && number <= count; ++number)
            scene += fmt::format("\n[[node]]\nname = \"mover_{}\"\n{}vars = {{ bound = 60 }}\n", number, keys);
        write_file(folder_.path() / "scenes/main.toml", scene);
        save_script(0);
    }

    void save_script(int version) const {
        std::string text = script_;
        text.insert(text.rfind("return M"), fmt::format("function M:version() return {} end\n", version));
        write_file(folder_.path() / "mover.lua", text);
    }
    RuntimeOptions options(int workers) const { return {folder_.path(), workers}; }

private:
    TemporaryFolder folder_;
    std::string script_ = read_file(std::filesystem::path(TUTTI_BENCH_WORKLOADS) / "scripts/mover.lua");
};

double median(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

double steady_frame(World& world) {
    std::vector<double> frames(600);
    for (double& frame : frames) frame = seconds_of([&] { world.step(kFrame); });
    return median(frames);
}

/// Asks what the open page asks, as often as it is answered.
class Page {
public:
    explicit Page(const std::string& url)
        : address_(url.substr(0, url.find("/?"))), token_(url.substr(url.find('?') + 1)) {
        repeat("events?node=level/mover_1&", 0ms);
        repeat("poses?format=binary&", 30ms);
        repeat("profile?", 500ms);
    }
    /// The world has to go on until the last answer.
    void close(World& world) {
        is_open_ = false;
        while (running_ > 0) world.step(kFrame);
    }

    std::atomic<int> answers = 0;

private:
    void repeat(const std::string& question, std::chrono::milliseconds pause) {
        ++running_;
        threads_.emplace_back([this, question, pause] {
            const auto receive = [&](const char*, std::size_t) { return is_open_.load(); };
            for (; is_open_; std::this_thread::sleep_for(pause))
                if (const auto reply = httplib::Client(address_).Get("/api/" + question + token_, receive))
                    answers += reply->status == 200 ? 1 : 0;
            --running_;
        });
    }

    std::string address_, token_;
    std::atomic<bool> is_open_ = true;
    std::atomic<int> running_ = 0;
    std::vector<std::jthread> threads_;
};

/// The mean of a second of frames at 60 a second, of a host that sleeps between them.
double paced_frame(World& world) {
    constexpr int kFrames = 60;
    double total = 0;
    for (int frame = 0; frame < kFrames; ++frame) {
        const auto due = std::chrono::steady_clock::now() + std::chrono::duration<double>(kFrame);
        total += seconds_of([&] { world.step(kFrame); });
        std::this_thread::sleep_until(due);
    }
    return total / kFrames;
}

/// The mean of a second of frames that follow each other at once.
double flat_out_frame(World& world) {
    const Stopwatch stopwatch;
    int frames = 0;
    for (; stopwatch.seconds() < 1; ++frames) world.step(kFrame);
    return stopwatch.seconds() / frames;
}

} // namespace

Figures measure_reload(const ServerTrial& trial) {
    constexpr int kReloads = 500, kSettled = 100;
    const Movers project(trial.count, false);
    Runtime runtime(project.options(trial.workers));
    const auto world = runtime.load({.log = {}, .watch = true});
    Figures figures{{"fresh", steady_frame(*world)}};

    std::vector<double> reloads;
    for (int version = 1; version <= kReloads; ++version) {
        reloads.push_back(seconds_of([&] { project.save_script(version), world->step(kFrame); }));
        if (world->root()->find("mover_1")->call("version") != Value(version)) throw Error("the old code still runs");
        if (version == kSettled) figures["early memory"] = resident_bytes();
    }
    figures["late memory"] = resident_bytes();
    figures["reload"] = median(reloads);
    figures["slowest reload"] = std::ranges::max(reloads);
    figures["reloaded"] = steady_frame(*world);
    return figures;
}

Figures measure_editing(const ServerTrial& trial) {
    const Movers project(trial.count, true);
    Runtime runtime(project.options(trial.workers));
    std::unique_ptr<Workspace> workspace;
    const auto mover = [](World& world) -> Node& { return *world.root()->find("mover_7"); };
    Figures figures;
    figures["open"] = seconds_of([&] { workspace = runtime.edit({.watch = true}); });
    figures["set"] = seconds_of([&] { workspace->set(mover(workspace->editor()), "bound", 70); });
    figures["undo"] = seconds_of([&] { workspace->undo(); });
    workspace->redo();
    figures["add"] = seconds_of([&] { workspace->add(mover(workspace->editor()), "Node", ""); });
    figures["save"] = seconds_of([&] { workspace->save(false); });
    figures["play"] = seconds_of([&] { workspace->play(); });
    if (mover(*workspace->playing()).get("bound") != Value(70)) throw Error("the edit was lost");
    return figures;
}

Figures measure_inspector(const ServerTrial& trial) {
    constexpr int kTurns = 3;
    const Movers project(trial.count, false);
    Runtime runtime(project.options(trial.workers));
    const auto world = runtime.load();
    steady_frame(*world);

    Figures figures;
    const auto measure = [&](const std::string& state) {
        figures["flat out, " + state] += flat_out_frame(*world) / kTurns;
        figures["paced, " + state] += paced_frame(*world) / kTurns;
    };
    for (int turn = 0; turn < kTurns; ++turn) {
        measure("none");
        const Inspector inspector(*world, {0});
        measure("closed");
        Page page(inspector.url());
        measure("open");
        page.close(*world);
        if (page.answers == 0) throw Error("the inspector gave no answer");
    }
    return figures;
}

} // namespace tutti::bench
