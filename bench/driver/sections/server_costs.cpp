// What a server costs apart from dispatching jobs, and what it costs to bake or check a project.
#include "driver/report.h"
#include "driver/sections/sections.h"

#include <algorithm>

#include <fmt/core.h>

namespace tutti::bench {

bool begin_section(const Runner& runner, std::string_view heading) {
    if (!runner.settings().scenes.empty()) return false;
    print_heading(heading);
    return true;
}

ServerEntry on_tutti(const Runner& runner, const char* workload, int count) {
    return {ServerHost::Tutti, {.workload = workload, .count = count, .workers = runner.settings().workers}};
}

void run_entities(Runner& runner) {
    constexpr double kMemoryGoal = 1e9;
    constexpr double kIdleGoal = 1e-3;
    if (!begin_section(runner, "Entities: critters with a pending time event each")) return;
    const std::vector<Figures> figures =
        runner.medians({on_tutti(runner, "entities", 100'000), on_tutti(runner, "entities", 1'000'000)});
    const Figures& small = figures[0];
    const Figures& large = figures[1];

    const auto row = [&](const char* label, const char* name, auto format) {
        return Row{label, format(small.at(name)), format(large.at(name)),
                   format_ratio(large.at(name) / small.at(name))};
    };
    print_table({{"critters", "100,000", "1,000,000", "growth"},
                 row("peak memory", "peak", format_memory),
                 row("creation", "creation", format_time),
                 row("shutdown", "shutdown", format_time),
                 row("processor time of an idle second", "idle", format_time)});
    print_goal("peak memory: " + format_memory(large.at("peak")), "under " + format_memory(kMemoryGoal),
               large.at("peak") < kMemoryGoal);
    print_goal("an idle second: " + format_time(large.at("idle")), "under " + format_time(kIdleGoal),
               large.at("idle") < kIdleGoal);
}

void run_suspended(Runner& runner) {
    constexpr double kGoal = 4000;
    if (!begin_section(runner, "Suspended: 100,000 scripts in Yield")) return;
    const Figures figures = runner.medians({on_tutti(runner, "suspended", 100'000)}).front();
    const std::string memory = format_number(figures.at("memory")) + " bytes";
    print_table({{"", "memory", "time to start and suspend"}, {"a script", memory, format_time(figures.at("start"))}});
    print_goal("a script: " + memory, fmt::format("{} or less", kGoal), figures.at("memory") <= kGoal);
}

void run_bake(Runner& runner) {
    constexpr double kGoal = 2;
    if (!begin_section(runner, "Bake: a generated project, against AngelScript's compile of its plain twin")) return;
    std::vector<Row> rows{{"lines", "AngelScript", "tutti", "ratio"}};
    double ratio = 0;
    for (const int lines : {5'000, 50'000}) {
        const std::vector<Figures> figures = runner.medians(
            {{ServerHost::AngelScript, {.workload = "compile", .count = lines}}, on_tutti(runner, "bake", lines)});
        // Processor time comes last and is judged, since tutti bakes the two sides at once.
        for (const char* clock : {"wall", "processor"}) {
            ratio = figures[1].at(clock) / figures[0].at(clock);
            rows.push_back({fmt::format("{}, {} time", lines, clock), format_time(figures[0].at(clock)),
                            format_time(figures[1].at(clock)), format_ratio(ratio)});
        }
    }
    print_table(rows);
    print_goal("processor time of 50,000 lines: " + format_ratio(ratio), fmt::format("{}x or less", kGoal),
               ratio <= kGoal);
}

void run_check(Runner& runner) {
    constexpr double kGoal = 1.5;
    if (!begin_section(runner, "Check: a generated project of Lua scripts and modules")) return;
    std::vector<Row> rows{{"files", "time", "a file", "peak memory"}};
    double worst = 0;
    for (const auto& [workload, label] : {std::pair("check", "sound"), std::pair("check_broken", "all missing")}) {
        double before = 0;
        for (const int files : {200, 2'000, 20'000}) {
            const Figures figures = runner.medians({on_tutti(runner, workload, files)}).front();
            const double each = figures.at("time") / files;
            rows.push_back({fmt::format("{}, {}", files, label), format_time(figures.at("time")), format_time(each),
                            format_memory(figures.at("peak"))});
            if (before > 0) worst = std::max(worst, each / before);
            before = each;
        }
    }
    print_table(rows);
    print_goal("time a file, at ten times the files: " + format_ratio(worst), fmt::format("{}x or less", kGoal),
               worst <= kGoal);
}

void run_calls(Runner& runner) {
    if (!begin_section(runner, "Calls: a turn of a server script's loop; a handler in it adds to a property")) return;
    const Figures figures = runner.medians({on_tutti(runner, "calls", 500'000)}).front();
    std::vector<std::pair<std::string, double>> operations(figures.begin(), figures.end());
    std::ranges::sort(operations, {}, [](const auto& operation) { return operation.second; });

    std::vector<Row> rows{{"operation", "time"}};
    for (const auto& [name, seconds] : operations) rows.push_back({name, format_nanoseconds(seconds)});
    print_table(rows);
}

} // namespace tutti::bench
