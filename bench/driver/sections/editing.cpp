// The edit loop.
#include "driver/report.h"
#include "driver/sections/sections.h"

#include <fmt/core.h>

namespace tutti::bench {

void run_reload(Runner& runner) {
    constexpr double kGoal = 0.1;
    if (!begin_section(runner, "Reload: 500 saves of a script that 10,000 nodes run")) return;
    const Figures figures = runner.medians({on_tutti(runner, "reload", 10'000)}).front();
    const double slowing = figures.at("reloaded") / figures.at("fresh");
    const double growth = figures.at("late memory") / figures.at("early memory");
    print_table({{"", "at first", "at last"},
                 {"a frame", format_time(figures.at("fresh")), format_time(figures.at("reloaded"))},
                 {"memory, from the 100th", format_memory(figures.at("early memory")),
                  format_memory(figures.at("late memory"))}});
    print_goal(fmt::format("from the save to the end of the next frame: {}, at worst {}",
                           format_time(figures.at("reload")), format_time(figures.at("slowest reload"))),
               "under " + format_time(kGoal), figures.at("slowest reload") < kGoal);
    print_goal("frames afterwards: " + format_ratio(slowing), "no slower", slowing < kNoise);
    print_goal("memory: " + format_ratio(growth), "flat", growth < kNoise);
}

void run_editing(Runner& runner) {
    if (!begin_section(runner, "Editing: a scene with a table for each node")) return;
    const std::vector<Figures> figures =
        runner.medians({on_tutti(runner, "editing", 1'000), on_tutti(runner, "editing", 10'000),
                        on_tutti(runner, "editing", 100'000)});
    std::vector<Row> rows{{"nodes", "1,000", "10,000", "100,000"}};
    for (const char* action : {"open", "set", "undo", "add", "save", "play"}) {
        rows.push_back({action});
        for (const Figures& size : figures) rows.back().push_back(format_time(size.at(action)));
    }
    print_table(rows);
}

void run_inspector(Runner& runner) {
    constexpr double kGoal = 1.05;
    if (!begin_section(runner, "Inspector: the mean frame of movers on one thread, flat out and at 60 a second"))
        return;
    std::vector<Row> rows{{"nodes", "no inspector", "page closed", "page open"}};
    double worst = 0;
    for (const int count : {10'000, 100'000}) {
        const Figures figures = runner.medians({{ServerHost::Tutti, {"inspector", count, 0}}}).front();
        for (const std::string pace : {"flat out, ", "paced, "}) {
            rows.push_back({pace + std::to_string(count)});
            for (const char* state : {"none", "closed", "open"})
                rows.back().push_back(format_time(figures.at(pace + state)));
            worst = std::max(worst, figures.at(pace + "open") / figures.at(pace + "none"));
        }
    }
    print_table(rows);
    print_goal("with the page open: " + format_ratio(worst), fmt::format("under {}x", kGoal), worst < kGoal);
}

} // namespace tutti::bench
