#include "driver/report.h"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

namespace tutti::bench {

void print_heading(std::string_view text) {
    fmt::print("\n{}\n{:=<{}}\n", text, "", text.size());
    std::fflush(stdout); // A long wait follows.
}

void print_table(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows)
        for (std::size_t i = 0; i < row.size(); ++i) widths.at(i) = std::max(widths.at(i), row[i].size());

    fmt::print("\n");
    for (const Row& row : rows) {
        fmt::print("  {:<{}}", row[0], widths[0]);
        for (std::size_t i = 1; i < row.size(); ++i) fmt::print("   {:>{}}", row[i], widths[i]);
        fmt::print("\n");
    }
}

void print_goal(std::string_view result, std::string_view goal, bool met) {
    fmt::print("  -> {} (goal: {}): {}\n", result, goal, met ? "met" : "MISSED");
}

std::string format_time(double seconds) {
    if (seconds < 1e-3) return format_number(seconds * 1e6) + " us";
    if (seconds < 1) return format_number(seconds * 1e3) + " ms";
    return format_number(seconds) + " s";
}

std::string format_nanoseconds(double seconds) { return format_number(seconds * 1e9) + " ns"; }
std::string format_memory(double bytes) { return format_number(bytes / 1e6) + " MB"; }
std::string format_ratio(double ratio) { return format_number(ratio) + "x"; }

std::string format_number(double value) {
    const int decimals = value < 10 ? 2 : value < 100 ? 1 : 0;
    return fmt::format("{:.{}f}", value, decimals);
}

} // namespace tutti::bench
