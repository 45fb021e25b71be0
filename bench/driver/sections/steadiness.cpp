// Which code the JIT compiles depends on addresses, which differ from run to run. The speed must not.
#include "driver/report.h"
#include "driver/scene.h"
#include "driver/sections/sections.h"

#include <algorithm>

#include <fmt/core.h>

namespace tutti::bench {

void run_steadiness(Runner& runner) {
    constexpr double kGoal = 1.3;
    std::vector<Entry> entries;
    for (const Scene& scene : runner.wanted(tuned_workloads())) entries.push_back({Host::Tutti, scene});
    if (entries.empty()) return;

    print_heading("Steadiness: ten runs on tutti, on one thread");
    Settings settings = runner.settings();
    settings.runs = 10;
    const std::vector<Series> series = runner.measure(entries, settings);

    std::vector<Row> rows{{"mean frame", "median run", "slowest run", "ratio"}};
    double worst = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const double median = series[i].median(&Measurement::mean_frame);
        const double slowest = series[i].maximum(&Measurement::mean_frame);
        rows.push_back(
            {name_of(entries[i].scene), format_time(median), format_time(slowest), format_ratio(slowest / median)});
        worst = std::max(worst, slowest / median);
    }
    print_table(rows);
    print_goal("largest ratio: " + format_ratio(worst), fmt::format("{}x or less", kGoal), worst <= kGoal);
}

} // namespace tutti::bench
