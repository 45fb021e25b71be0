#pragma once

#include <tutti/tutti.h>

#include <filesystem>
#include <initializer_list>
#include <string>

namespace tutti::test {

inline constexpr double kStep = 1.0 / 60;

std::string read_file(const std::filesystem::path& path);
std::string dump_of(World& world);

/// A project in a temporary folder, which goes with it.
class Project {
public:
    struct File {
        std::string path, text;
    };

    Project(std::initializer_list<File> files = {});
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;
    ~Project();

    const std::filesystem::path& folder() const { return folder_; }
    void write(const std::string& path, const std::string& text) const;
    /// Even the smallest wave goes to the pool, so that small tests meet threads.
    RuntimeOptions options(int workers = 0) const { return {folder_, workers, std::chrono::nanoseconds(0)}; }

private:
    std::filesystem::path folder_;
};

/// So that no test depends on how fast the machine is. Returns false, and does nothing, if the project sets limits.
bool lift_time_limit(const Project& project);

/// Keeps what a world or a server logs, and must outlive it.
struct Log {
    std::vector<LogLine> lines;

    LogSink sink() {
        return [this](std::span<const LogLine> more) { lines.insert(lines.end(), more.begin(), more.end()); };
    }
    WorldOptions options() { return {.log = sink()}; }
    std::string text() const;
};

/// A script's text, whose table is `M`.
inline std::string script(const std::string& body) { return "local M = {} " + body + "\nreturn M"; }
/// The scene "level", with `subject` below it and `more` added to that node's keys.
std::string scene_with(const std::string& script, const std::string& type = "Node3D", const std::string& more = "");

} // namespace tutti::test
