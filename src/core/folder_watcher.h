#pragma once

#include <tutti/diagnostic.h>

#include <filesystem>
#include <unordered_map>

struct inotify_event;

namespace tutti {

/// Tells which files below a folder have been saved, leaving out hidden ones and other projects. A file counts once
/// its writer has closed it or it has been moved into place, so one that is half written is not seen.
class FolderWatcher {
public:
    struct News {
        std::vector<std::string> files; ///< Relative to the folder. One may be listed twice, or be gone again.
        Diagnostics problems;           ///< Folders that cannot be watched.
    };

    /// Throws Error if the system has no watcher to give.
    explicit FolderWatcher(std::filesystem::path root);
    FolderWatcher(const FolderWatcher&) = delete;
    FolderWatcher& operator=(const FolderWatcher&) = delete;
    ~FolderWatcher();

    /// What has happened since the last call. It never waits.
    News poll();

private:
    /// Watches a folder and those below it, and takes their files for new: they may be older than the watch.
    void watch(const std::filesystem::path& folder);
    void note(const inotify_event& event);

    std::filesystem::path root_;
    int descriptor_;
    std::unordered_map<int, std::filesystem::path> folders_; ///< By watch, relative to the root.
    News news_;
};

} // namespace tutti
