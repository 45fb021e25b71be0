// Edits the text of one [[node]] table, and leaves alone every byte that need not change.
#pragma once

#include <tutti/value.h>

namespace tutti {

/// The way down to a value: {"vars", "combat", "damage"}.
using Keys = std::vector<std::string>;

/// The number with the fewest digits that gives this float.
double shortest_for(float number);

// A value is written as in a scene file, so a node must have been turned into a query. These throw Error.
bool has_key(const std::string& table, const Keys& keys);
std::string with_key(std::string table, const Keys& keys, const Value& value, std::string_view newline);
std::string without_key(std::string table, const Keys& keys);

} // namespace tutti
