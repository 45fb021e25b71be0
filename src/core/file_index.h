#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace tutti {

/// Finds what a path that is not there may have meant. It remembers listings, so that a thousand missing files do not
/// cost a thousand walks through the project. Any thread may use it.
class FileIndex {
public:
    /// The names in a folder that differ from `name` at most in letter case and in how accents are written.
    std::vector<std::string> spellings(const std::filesystem::path& folder, const std::string& name);
    /// The few of the project's files with the extension of `path` that begin or end most like it.
    std::vector<std::string> neighbours(const std::string& path, const std::function<std::vector<std::string>()>& list);

private:
    struct Folder {
        std::filesystem::file_time_type changed;
        bool is_settled = false;
        std::multimap<std::string, std::string> names; ///< By their folded form.
    };
    /// Paths by their extension and their folded form.
    using Order = std::multimap<std::pair<std::string, std::string>, std::string>;

    std::mutex mutex_;
    std::map<std::string, Folder> folders_;
    Order forwards_, backwards_;
    std::chrono::steady_clock::time_point orders_expire_;
};

} // namespace tutti
