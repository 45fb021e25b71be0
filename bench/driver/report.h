// How results are printed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tutti::bench {

using Row = std::vector<std::string>;

void print_heading(std::string_view text);
/// The first row names the columns.
void print_table(const std::vector<Row>& rows);
void print_goal(std::string_view result, std::string_view goal, bool met);

/// With three significant digits, and the unit that suits it: "1.25 ms".
std::string format_time(double seconds);
std::string format_nanoseconds(double seconds);
std::string format_memory(double bytes);
std::string format_ratio(double ratio);
/// With three significant digits, or all of those before the point.
std::string format_number(double value);

} // namespace tutti::bench
