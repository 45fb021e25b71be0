#include "contender/copies.h"

#include "contender/files.h"
#include "contender/server_trial.h"

#include <algorithm>

namespace tutti::bench {

int copies_for(int lines) {
    const auto each = static_cast<int>(std::ranges::count(read_file(server_workload_path("bake/guild.fos")), '\n'));
    return (lines + each - 1) / each;
}

std::string numbered(std::string text, int number) {
    constexpr std::string_view kMark = "NNN";
    for (auto at = text.find(kMark); at != std::string::npos; at = text.find(kMark, at))
        text.replace(at, kMark.size(), std::to_string(number));
    return text;
}

} // namespace tutti::bench
