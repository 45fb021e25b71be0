#include "core/file_index.h"

#include "core/around.h"
#include "core/encoding.h"

#include <algorithm>
#include <set>

namespace tutti {

namespace fs = std::filesystem;

namespace {

/// A folder's time moves in ticks, so a second change within one leaves no trace.
constexpr std::chrono::milliseconds kFolderTick{20};
/// A listing of the project is kept for this many times as long as it took to make.
constexpr int kListingLifetime = 20;

std::pair<std::string, std::string> forward_key(const std::string& path) {
    std::string folded = fold_case(path);
    return {fs::path(folded).extension(), std::move(folded)};
}

std::pair<std::string, std::string> backward_key(const std::string& path) {
    auto key = forward_key(path);
    std::ranges::reverse(key.second);
    return key;
}

} // namespace

std::vector<std::string> FileIndex::spellings(const fs::path& folder, const std::string& name) {
    std::error_code failure;
    const fs::file_time_type changed = fs::last_write_time(folder, failure);
    if (failure) return {};

    const std::lock_guard lock(mutex_);
    Folder& known = folders_[folder];
    if (!known.is_settled || known.changed != changed) {
        known = {changed, std::chrono::abs(fs::file_time_type::clock::now() - changed) > kFolderTick};
        for (fs::directory_iterator entry(folder, failure); entry != fs::directory_iterator(); entry.increment(failure))
            known.names.emplace(fold_case(entry->path().filename().string()), entry->path().filename());
    }
    std::vector<std::string> found;
    for (auto [next, end] = known.names.equal_range(fold_case(name)); next != end; ++next)
        found.push_back(next->second);
    std::ranges::sort(found);
    return found;
}

std::vector<std::string> FileIndex::neighbours(const std::string& path,
                                               const std::function<std::vector<std::string>()>& list) {
    const std::lock_guard lock(mutex_);
    if (const auto start = std::chrono::steady_clock::now(); start >= orders_expire_) {
        forwards_ = backwards_ = {};
        for (const std::string& file : list()) {
            forwards_.emplace(forward_key(file), file);
            backwards_.emplace(backward_key(file), file);
        }
        orders_expire_ = start + (std::chrono::steady_clock::now() - start) * kListingLifetime;
    }

    std::set<std::string> found;
    const auto gather = [&](const Order& order, const Order::key_type& key) {
        for (const auto& [other, file] : around(order, key))
            if (other.first == key.first) found.insert(file);
    };
    gather(forwards_, forward_key(path));
    gather(backwards_, backward_key(path));
    return {found.begin(), found.end()};
}

} // namespace tutti
