// How work spreads over lanes, and what it costs when scripts reach across them.
#include "driver/report.h"
#include "driver/scene.h"
#include "driver/sections/sections.h"

#include <fmt/core.h>

namespace tutti::bench {
namespace {

struct Scaling {
    const char* scene;
    const char* work;
    double goal; ///< For two workers against none; 1 for "no slower".
    bool is_slow = false;
};

constexpr Scaling kScalings[] = {
    {"lanes/followers", "20,000 follow a moving leader", 1.8},
    {"lanes/heavy", "50 heavy ticks", 1.8},
    {"mixed", "the mixed scene", 1.8},
    {"lanes/light", "20 light ticks", 1},
    {"lanes/flock", "a flock of 10,000", 1.8, true},
    {"lanes/enemies", "10,000 chase, 1% call", 1},
    {"lanes/slow_enemies", "the same, 2 us a tick", 1.6, true},
};

double frame_of(const Series& series) { return series.median(&Measurement::median_frame); }

/// The parts of a frame's work that only one thread can do, and that its rounds' longest jobs take.
std::pair<double, double> shares_of(const Series& series) {
    const auto& counters = series.runs.front().counters;
    const double serial = counters.at("serial_seconds");
    const double total = serial + counters.at("parallel_seconds");
    return {serial / total, counters.at("longest_job_seconds") / total};
}

} // namespace

void run_scaling(Runner& runner) {
    const int workers = runner.settings().workers;
    std::vector<Row> rows{{"median frame", "no workers", fmt::format("{} workers", workers), "gain", "serial share",
                           "largest job", "bound on 16"}};
    std::vector<std::pair<const Scaling*, double>> gains;
    for (const Scaling& scaling : kScalings) {
        const Scene scene = workload(scaling.scene);
        if (!runner.wants(name_of(scene))) continue;
        if (gains.empty()) print_heading("Scaling: the same scene without workers and with them");
        Settings settings = runner.settings();
        if (scaling.is_slow) settings.warmup_frames /= 4, settings.timed_frames = settings.timed_frames / 4 + 1;
        const std::vector<Series> series =
            runner.measure({{Host::Tutti, scene}, {Host::Tutti, scene, workers}}, settings);
        const double gain = gains.emplace_back(&scaling, frame_of(series[0]) / frame_of(series[1])).second;
        const auto [serial, longest] = shares_of(series[1]);
        rows.push_back({scaling.work, format_time(frame_of(series[0])), format_time(frame_of(series[1])),
                        format_ratio(gain), fmt::format("{:.1f}%", 100 * serial), fmt::format("{:.1f}%", 100 * longest),
                        format_ratio(1 / (serial + std::max(longest, (1 - serial) / 16)))});
    }
    if (!gains.empty()) print_table(rows);
    for (const auto& [scaling, gain] : gains) {
        const bool must_gain = scaling->goal > 1;
        print_goal(fmt::format("{}: {}", scaling->work, format_ratio(gain)),
                   must_gain ? fmt::format("{}x or more", scaling->goal) : "no slower, noise aside",
                   gain >= (must_gain ? scaling->goal : 1 / kNoise));
    }
}

void run_contention(Runner& runner) {
    if (!runner.wants("boss")) return;
    print_heading("Contention: 10,000 nodes that all write to one boss");
    const Scene scene = workload("lanes/boss");
    const int workers = runner.settings().workers;
    const std::vector<Series> series =
        runner.measure({{Host::Baseline, scene}, {Host::Tutti, scene}, {Host::Tutti, scene, workers}});
    print_table({{"", "baseline", "tutti", fmt::format("{} workers", workers)},
                 {"median frame", format_time(frame_of(series[0])), format_time(frame_of(series[1])),
                  format_time(frame_of(series[2]))}});
    const double ratio = frame_of(series[0]) / std::max(frame_of(series[1]), frame_of(series[2]));
    print_goal("ratio: " + format_ratio(ratio), "above 1x", ratio > 1);
}

void run_sleepers(Runner& runner) {
    if (!runner.wants("sleepers")) return;
    print_heading("Sleepers: 10,000 idle ticks beside 100,000 sleeping tasks");
    compare_with_idle(runner, workload("lanes/sleepers"));
}

void run_churn(Runner& runner) {
    if (!runner.wants("churn")) return;
    print_heading("Churn: 1,000 prefab spawns and removals a frame");
    std::vector<Row> rows{{"frames", "median frame", "worst frame", "peak memory"}};
    std::vector<Measurement> runs;
    for (const int frames : {1000, 10000}) {
        const Settings settings{.runs = 1, .warmup_frames = frames - 500, .timed_frames = 500};
        const Entry entry{Host::Tutti, workload("lanes/churn"), runner.settings().workers};
        const Measurement& run = runs.emplace_back(runner.measure({entry}, settings).front().runs.front());
        rows.push_back({fmt::format("{} to {}", settings.warmup_frames, frames), format_time(run.median_frame),
                        format_time(run.worst_frame), format_memory(run.peak_bytes)});
    }
    print_table(rows);
    for (const auto& [name, quantity] :
         {std::pair{"frame", &Measurement::median_frame}, {"memory", &Measurement::peak_bytes}}) {
        const double growth = runs[1].*quantity / runs[0].*quantity;
        print_goal(fmt::format("{}, late against early: {}", name, format_ratio(growth)), "flat, noise aside",
                   growth <= kNoise);
    }
}

void run_growth(Runner& runner) {
    constexpr double kMostGrowth = 12;
    if (!runner.wants("crowd")) return;
    print_heading("Growth: ten times the chasers");
    const std::vector<Series> series =
        runner.measure({{Host::Tutti, workload("chaser")}, {Host::Tutti, workload("crowd")}});
    const std::pair<const char*, double Measurement::*> quantities[] = {{"load time", &Measurement::load_time},
                                                                        {"median frame", &Measurement::median_frame}};
    std::vector<Row> rows{{"", "10,000", "100,000"}};
    for (const auto& [name, quantity] : quantities)
        rows.push_back({name, format_time(series[0].median(quantity)), format_time(series[1].median(quantity))});
    print_table(rows);
    for (const auto& [name, quantity] : quantities) {
        const double growth = series[1].median(quantity) / series[0].median(quantity);
        print_goal(fmt::format("{}: {}", name, format_ratio(growth)), "12x or less", growth <= kMostGrowth);
    }
}

} // namespace tutti::bench
