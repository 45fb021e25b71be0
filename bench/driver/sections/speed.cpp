// What a tick costs on tutti, against the baseline.
#include "driver/report.h"
#include "driver/scene.h"
#include "driver/sections/sections.h"
#include "driver/variants.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/core.h>

namespace tutti::bench {
namespace {

constexpr double kMeanGoal = 8;
constexpr double kLeastGoal = 1.5;

struct Comparison {
    Scene scene;
    Series baseline;
    Series tutti;
    Series parallel;
    std::optional<Series> plain;

    double speedup(const Series& series) const {
        return baseline.median(&Measurement::mean_frame) / series.median(&Measurement::mean_frame);
    }
    double speedup() const { return speedup(tutti); }
};

enum class PlainCpp { Without, With };

std::vector<Comparison> compare(Runner& runner, const std::vector<Scene>& scenes, PlainCpp plain) {
    std::vector<Comparison> comparisons;
    for (const Scene& scene : scenes) {
        std::vector<Entry> entries{
            {Host::Baseline, scene}, {Host::Tutti, scene}, {Host::Tutti, scene, runner.settings().workers}};
        if (plain == PlainCpp::With) entries.push_back({Host::Plain, scene});
        const std::vector<Series> series = runner.measure(entries);
        comparisons.push_back({scene, series[0], series[1], series[2]});
        if (plain == PlainCpp::With) comparisons.back().plain = series[3];
    }
    return comparisons;
}

void print_details(const std::vector<Comparison>& comparisons) {
    std::vector<Row> rows{{"baseline / tutti", "mean frame", "worst frame", "load time", "peak memory"}};
    for (const Comparison& each : comparisons) {
        const auto both = [&](double Measurement::*quantity, auto format) {
            return fmt::format("{} / {:>7}", format(each.baseline.median(quantity)),
                               format(each.tutti.median(quantity)));
        };
        rows.push_back({name_of(each.scene), both(&Measurement::mean_frame, format_time),
                        both(&Measurement::worst_frame, format_time), both(&Measurement::load_time, format_time),
                        both(&Measurement::peak_bytes, format_memory)});
    }
    print_table(rows);
}

void print_ticks(const std::vector<Comparison>& comparisons, int workers) {
    std::vector<Row> rows{{"ns a tick", "baseline", "tutti", "ratio", fmt::format("{} workers", workers), "ratio"}};
    if (comparisons.front().plain) rows.front().emplace_back("plain C++");
    for (const Comparison& each : comparisons) {
        const auto tick = [&](const Series& series) {
            return format_number(series.median(&Measurement::mean_frame) * 1e9 / node_count(each.scene));
        };
        rows.push_back({name_of(each.scene), tick(each.baseline), tick(each.tutti), format_ratio(each.speedup()),
                        tick(each.parallel), format_ratio(each.speedup(each.parallel))});
        if (each.plain) rows.back().push_back(tick(*each.plain));
    }
    print_table(rows);
}

std::vector<Comparison> report(Runner& runner, const std::vector<Scene>& scenes, PlainCpp plain) {
    std::vector<Comparison> comparisons = compare(runner, scenes, plain);
    print_details(comparisons);
    print_ticks(comparisons, runner.settings().workers);
    return comparisons;
}

void print_speedup(std::string_view what, double speedup, double goal) {
    print_goal(fmt::format("{}: {}", what, format_ratio(speedup)), fmt::format("{}x or more", goal), speedup >= goal);
}

/// The mean is judged only when no workload was left out.
void print_goals(const std::vector<Comparison>& comparisons, std::size_t workload_count) {
    if (comparisons.empty()) return;
    const auto slower = [](const Comparison& a, const Comparison& b) { return a.speedup() < b.speedup(); };
    const Comparison& least = *std::min_element(comparisons.begin(), comparisons.end(), slower);
    print_speedup("least ratio, " + name_of(least.scene), least.speedup(), kLeastGoal);

    if (comparisons.size() < workload_count) return;
    double mean_logarithm = 0;
    for (const Comparison& each : comparisons) mean_logarithm += std::log(each.speedup()) / double(workload_count);
    print_speedup(fmt::format("geometric mean of the {}", workload_count), std::exp(mean_logarithm), kMeanGoal);
}

} // namespace

void run_ticks(Runner& runner) {
    const std::vector<Scene> workloads = tuned_workloads();
    std::vector<Scene> scenes = runner.wanted(workloads);
    if (runner.wants("mixed")) scenes.push_back(workload("mixed"));
    if (scenes.empty()) return;

    print_heading("Ticks: 10,000 nodes, on one thread unless workers are named");
    std::vector<Comparison> comparisons = report(runner, scenes, PlainCpp::With);
    if (runner.wants("mixed")) comparisons.pop_back(); // In the mean, it would count the others twice.
    print_goals(comparisons, workloads.size());
}

void run_untuned(Runner& runner) {
    const std::vector<Scene> workloads = untuned_workloads();
    const std::vector<Scene> scenes = runner.wanted(workloads);
    if (scenes.empty()) return;

    print_heading("Untuned: 10,000 nodes with scripts that tutti is not tuned to");
    print_goals(report(runner, scenes, PlainCpp::Without), workloads.size());
}

void run_variety(Runner& runner) {
    if (!runner.settings().scenes.empty()) return; // Its scene is generated, so no filter names it.
    std::vector<Scene> originals = tuned_workloads();
    for (const Scene& scene : untuned_workloads()) originals.push_back(scene);
    const VariantProject project(originals, 100, 100);

    print_heading("Variety: 100 script files with 100 nodes each");
    print_speedup("ratio", report(runner, {project.scene()}, PlainCpp::Without).front().speedup(), kMeanGoal);
}

} // namespace tutti::bench
