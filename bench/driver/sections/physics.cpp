// Physics, against the same scenes written on Jolt in C++.
#include "driver/report.h"
#include "driver/sections/sections.h"

#include <cmath>
#include <stdexcept>

#include <fmt/core.h>

namespace tutti::bench {
namespace {

constexpr int kBalls = 10'000;
constexpr double kFrameGoal = 1.15;
constexpr double kRayGoal = 100e-9;

/// The time of a frame of each workload. They must reach the same sum.
std::vector<double> compare(Runner& runner, std::initializer_list<const char*> workloads, int workers) {
    std::vector<ServerEntry> entries;
    for (const char* workload : workloads) entries.push_back({ServerHost::Physics, {workload, kBalls, workers}});
    const std::vector<Figures> figures = runner.medians(entries);
    std::vector<double> times;
    for (const Figures& each : figures) {
        if (!(std::abs(each.at("sum") / figures.front().at("sum") - 1) < 1e-5))
            throw std::runtime_error(fmt::format("{} reaches another result", entries[times.size()].trial.workload));
        times.push_back(each.at("time"));
    }
    return times;
}

void report_pushes(Runner& runner) {
    print_heading("Physics: a frame of 10,000 bodies that each read their velocity and add a force");
    for (const int workers : {0, runner.settings().workers}) {
        const std::vector<double> times = compare(runner, {"push_on_jolt", "push"}, workers);
        const std::string threads = workers > 1 ? fmt::format("{} threads", workers) : "one thread";
        print_table({{"", "Jolt", "tutti"}, {threads, format_time(times[0]), format_time(times[1])}});
        print_goal(fmt::format("ratio: {}", format_ratio(times[1] / times[0])), fmt::format("{}x or less", kFrameGoal),
                   times[1] / times[0] <= kFrameGoal);
    }
}

void report_rays(Runner& runner) {
    print_heading("Physics: a ray that hits one of 10,000 bodies");
    const std::vector<double> times = compare(runner, {"cast_on_jolt", "cast_from_host", "cast", "cast_filtered"}, 0);
    Row row{"a ray"};
    for (const double time : times) row.push_back(format_nanoseconds(time / kBalls));
    print_table({{"", "Jolt", "tutti, C++", "Lua", "Lua, with a filter"}, row});
    const double extra = (times[2] - times[0]) / kBalls;
    print_goal(fmt::format("Lua less Jolt: {:.0f} ns", extra * 1e9), "100 ns or less", extra <= kRayGoal);
}

void report_sleepers(Runner& runner) {
    print_heading("Physics: 10,000 idle ticks beside bodies that sleep");
    const std::vector<Figures> figures = runner.medians(
        {{ServerHost::Physics, {"one_asleep", 1, 0}}, {ServerHost::Physics, {"many_asleep", 100'000, 0}}});
    const double one = figures[0].at("time");
    const double many = figures[1].at("time");
    print_table({{"", "one", "100,000"}, {"median frame", format_time(one), format_time(many)}});
    print_goal("ratio: " + format_ratio(many / one), fmt::format("no cost; up to {}x is noise", kNoise),
               many / one <= kNoise);
}

} // namespace

void run_physics(Runner& runner) {
    if (!runner.wants("bodies")) return;
    if (!TUTTI_BENCH_HAS_JOLT) return print_heading("Physics: skipped, since this build has no Jolt");
    report_pushes(runner);
    report_rays(runner);
    report_sleepers(runner);
}

} // namespace tutti::bench
