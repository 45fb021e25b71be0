#include "core/suggest.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include <fmt/format.h>

namespace tutti {
namespace {

constexpr std::size_t kLongestCompared = 100;

bool same_letter(char left, char right) {
    return std::tolower(static_cast<unsigned char>(left)) == std::tolower(static_cast<unsigned char>(right));
}

std::size_t edit_distance(std::string_view left, std::string_view right) {
    // Paths and numbered names are alike but for a few letters.
    while (!left.empty() && !right.empty() && left.front() == right.front())
        left.remove_prefix(1), right.remove_prefix(1);
    while (!left.empty() && !right.empty() && left.back() == right.back())
        left.remove_suffix(1), right.remove_suffix(1);
    std::vector<std::size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : left) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (same_letter(letter, right[i - 1]) ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::string did_you_mean(std::string_view wrong, const std::vector<std::string>& names) {
    wrong = wrong.substr(0, kLongestCompared);
    const std::string* nearest = nullptr;
    std::size_t least = std::string::npos;
    for (const std::string& name : names) {
        const std::size_t distance = edit_distance(wrong, std::string_view(name).substr(0, kLongestCompared));
        if (distance < least) least = distance, nearest = &name;
    }
    if (!nearest) return {};
    const bool alike = 2 * least <= std::max(wrong.size(), nearest->size());
    return alike ? fmt::format("; did you mean \"{}\"?", *nearest) : fmt::format("; the nearest is \"{}\"", *nearest);
}

} // namespace tutti
