// The throughput of a server's jobs, against the usual way to embed AngelScript.
#include "driver/report.h"
#include "driver/sections/sections.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

namespace tutti::bench {
namespace {

constexpr double kLeadGoal = 2;
constexpr double kGainGoal = 1.7;

/// A way to run the jobs.
struct Way {
    ServerHost host;
    const char* workload;
    const char* label;
};

constexpr Way kWays[] = {
    {ServerHost::AngelScript, "pooled", "baseline, pooled contexts"},
    {ServerHost::AngelScript, "kept", "baseline, a context a worker"},
    {ServerHost::Tutti, "invoke", "Server::invoke"},
    {ServerHost::Tutti, "yield", "Sync and Yield"},
    {ServerHost::Tutti, "yield_on_map", "Sync and Yield, on one map"},
    {ServerHost::Tutti, "time_events", "time events"},
};

struct Result {
    Way way;
    double alone;    ///< Seconds a job, on one worker.
    double together; ///< On two.
    std::optional<double> queueing;
};

std::vector<Result> measure_ways(Runner& runner, const std::string& pairs) {
    std::vector<ServerEntry> entries;
    for (const Way& way : kWays)
        for (const int workers : {1, 2})
            entries.push_back({way.host, {.workload = way.workload, .workers = workers, .pairs = pairs}});
    const std::vector<Figures> figures = runner.medians(entries);

    std::vector<Result> results;
    for (std::size_t i = 0; i < std::size(kWays); ++i) {
        const Figures& alone = figures[2 * i];
        Result& result = results.emplace_back(Result{kWays[i], alone.at("job"), figures[2 * i + 1].at("job")});
        if (alone.contains("queueing")) result.queueing = alone.at("queueing");
    }
    return results;
}

void judge(const Result& result, double baseline, std::string_view pairs) {
    // Jobs that all want one entity cannot run side by side.
    const double goal = pairs == "one" ? 1 : kLeadGoal;
    const double lead = baseline / result.together;
    print_goal(fmt::format("{}: {} the better baseline's throughput", result.way.label, format_ratio(lead)),
               fmt::format("{}x or more", goal), lead >= goal);
    if (pairs != "disjoint") return;
    const double gain = result.alone / result.together;
    print_goal(fmt::format("{}: {} one worker's throughput", result.way.label, format_ratio(gain)),
               fmt::format("{}x or more", kGainGoal), gain >= kGainGoal);
}

void report(const std::vector<Result>& results, const std::string& pairs) {
    const double baseline = std::min(results[0].together, results[1].together);
    std::vector<Row> rows{{pairs, "1 worker", "2 workers", "gain", "lead on 2", "queueing"}};
    for (const auto& [way, alone, together, queueing] : results)
        rows.push_back({way.label, format_nanoseconds(alone), format_nanoseconds(together),
                        format_ratio(alone / together), format_ratio(baseline / together),
                        queueing ? format_nanoseconds(*queueing) : "-"});
    print_table(rows);
    for (const Result& result : results)
        if (result.way.host == ServerHost::Tutti) judge(result, baseline, pairs);
}

} // namespace

void run_jobs(Runner& runner) {
    std::vector<std::string> wanted(std::begin(kPairs), std::end(kPairs));
    std::erase_if(wanted, [&](const std::string& pairs) { return !runner.wants(pairs); });
    if (wanted.empty()) return;
    print_heading("Jobs: the time of one in 1,000,000, which moves one gold between two of 10,000 critters");
    for (const std::string& pairs : wanted) report(measure_ways(runner, pairs), pairs);
}

} // namespace tutti::bench
