#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tutti {

/// `; did you mean "Node3D"?`, or nothing when there are no names.
std::string did_you_mean(std::string_view wrong, const std::vector<std::string>& names);

} // namespace tutti
