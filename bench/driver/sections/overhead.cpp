// What tutti costs apart from running scripts.
#include "driver/report.h"
#include "driver/scene.h"
#include "driver/sections/sections.h"

#include <fmt/core.h>

namespace tutti::bench {

void run_load(Runner& runner) {
    if (!runner.wants("crowd")) return;
    print_heading("Load: 100,000 chasers, up to the end of their first frame");
    Settings settings = runner.settings();
    settings.warmup_frames = 0;
    settings.timed_frames = 1;
    const Scene crowd = workload("crowd");
    const std::vector<Series> series = runner.measure(
        {{Host::Baseline, crowd}, {Host::Tutti, crowd}, {Host::Tutti, crowd, settings.workers}}, settings);

    const auto row = [&](const char* name, double Measurement::*quantity, auto format) {
        Row cells{name};
        for (const Series& each : series) cells.push_back(format(each.median(quantity)));
        return cells;
    };
    print_table({{"crowd", "baseline", "tutti", fmt::format("{} workers", settings.workers)},
                 row("load time", &Measurement::load_time, format_time),
                 row("first frame", &Measurement::mean_frame, format_time),
                 row("peak memory", &Measurement::peak_bytes, format_memory)});

    const auto judge = [&](const char* name, double Measurement::*quantity) {
        const double ratio = series[1].median(quantity) / series[0].median(quantity);
        print_goal(fmt::format("{}: {} the baseline's", name, format_ratio(ratio)), "1x or less", ratio <= 1);
    };
    judge("load time", &Measurement::load_time);
    judge("peak memory", &Measurement::peak_bytes);
}

void run_allocations(Runner& runner) {
    const std::vector<Scene> scenes = runner.wanted(tuned_workloads());
    if (scenes.empty()) return;
    Settings settings = runner.settings();
    settings.runs = 1;
    print_heading(fmt::format("Allocations: calls of operator new in {} steady frames", settings.timed_frames));

    std::vector<Row> rows{{"allocations", "one thread", fmt::format("{} workers", settings.workers)}};
    double total = 0;
    for (const Scene& scene : scenes) {
        Row& row = rows.emplace_back(Row{name_of(scene)});
        const std::vector<Entry> entries{{Host::Tutti, scene}, {Host::Tutti, scene, settings.workers}};
        for (const Series& series : runner.measure(entries, settings)) {
            const double allocations = series.runs.front().counters.at("allocations");
            row.push_back(fmt::format("{:.0f}", allocations));
            total += allocations;
        }
    }
    print_table(rows);
    print_goal(fmt::format("in all: {:.0f}", total), "none", total == 0);
}

void run_dormant(Runner& runner) {
    if (!runner.wants("dormant")) return;
    print_heading("Dormant: 10,000 idle ticks beside 100,000 scripted nodes that have no tick");
    compare_with_idle(runner, workload("dormant"));
}

// Ticks that do nothing make the shortest frame, in which even 0.1 ns for each other node would show.
void compare_with_idle(Runner& runner, const Scene& scene) {
    const std::vector<Series> series = runner.measure({{Host::Tutti, workload("idle")}, {Host::Tutti, scene}});
    const double without = series[0].median(&Measurement::median_frame);
    const double with = series[1].median(&Measurement::median_frame);
    print_table({{"", "without them", "with them"}, {"median frame", format_time(without), format_time(with)}});
    print_goal("ratio: " + format_ratio(with / without), fmt::format("no cost; up to {}x is noise", kNoise),
               with / without <= kNoise);
}

} // namespace tutti::bench
