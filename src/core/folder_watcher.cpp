#include "core/folder_watcher.h"

#include <array>
#include <cerrno>

#include <sys/inotify.h>
#include <unistd.h>

namespace tutti {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t kBufferBytes = 4096;

/// Editors keep their drafts in hidden files, and no path of a project has a backslash or a `:/` in it.
bool is_ignored(const std::string& name) {
    return name.starts_with('.') || name.ends_with(':') || name.find('\\') != std::string::npos;
}

std::string last_error() {
    return errno == ENOSPC ? "fs.inotify.max_user_watches is too low" : std::generic_category().message(errno);
}

} // namespace

FolderWatcher::FolderWatcher(fs::path root)
    : root_(std::move(root)), descriptor_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
    if (descriptor_ < 0) throw Error("cannot watch the project's files: " + last_error());
    watch({});
    news_.files.clear();
}

FolderWatcher::~FolderWatcher() { close(descriptor_); }

void FolderWatcher::watch(const fs::path& folder) {
    const fs::path whole = root_ / folder;
    std::error_code ignored;
    if (!folder.empty() && fs::exists(whole / "tutti.toml", ignored)) return;

    const int id = inotify_add_watch(descriptor_, whole.c_str(), IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_ONLYDIR);
    if (id < 0) {
        if (errno != ENOENT)
            news_.problems.push_back({folder, 0, "cannot watch this folder: " + last_error(), Severity::Warning});
        return;
    }
    folders_[id] = folder;

    for (fs::directory_iterator entry(whole, ignored); entry != fs::directory_iterator(); entry.increment(ignored)) {
        const fs::path name = entry->path().filename();
        if (is_ignored(name)) continue;
        if (fs::is_directory(entry->symlink_status(ignored)))
            watch(folder / name);
        else
            news_.files.push_back(folder / name);
    }
}

FolderWatcher::News FolderWatcher::poll() {
    alignas(inotify_event) std::array<char, kBufferBytes> buffer;
    for (ssize_t size = 0; (size = read(descriptor_, buffer.data(), buffer.size())) > 0;)
        for (const char* next = buffer.data(); next < buffer.data() + size;) {
            const auto& event = *reinterpret_cast<const inotify_event*>(next);
            note(event);
            next += sizeof event + event.len;
        }
    return std::exchange(news_, {});
}

void FolderWatcher::note(const inotify_event& event) {
    const auto is = [&](std::uint32_t kind) { return (event.mask & kind) != 0; };
    if (is(IN_Q_OVERFLOW)) return watch({}); // Events were lost, so any file may have changed.
    if (is(IN_IGNORED)) folders_.erase(event.wd);

    const auto folder = folders_.find(event.wd);
    if (folder == folders_.end() || event.len == 0 || is_ignored(event.name)) return;
    const fs::path path = folder->second / event.name;
    if (is(IN_ISDIR))
        watch(path);
    else if (!is(IN_CREATE))
        news_.files.push_back(path);
}

} // namespace tutti
