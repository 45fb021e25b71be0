#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tutti::cli {

enum ExitStatus : int {
    Success = 0,
    ScriptFailed = 1, ///< Or a check did not pass.
    CannotStart = 2,  ///< The command line is wrong, or the project cannot be loaded.
};

struct RunOptions {
    std::string project = ".";
    std::string scene;
    std::optional<std::uint64_t> frames;
    double dt = 1.0 / 60;
    std::optional<int> workers;
    std::uint64_t seed = 0;
    std::string dump;
    bool stats = false;
    bool watch = false;
    bool editor = false;
    bool inspect = false;
    std::optional<int> port;
};

struct EditOptions {
    std::string project = ".";
    std::string scene;
    std::optional<int> workers;
    std::optional<int> port;
};

struct ServeOptions {
    std::string project = ".";
    std::optional<int> workers;
    std::optional<std::string> database;
    bool exit_when_idle = false;
};

// Each returns the exit status, or throws Error if it cannot start.
int run(const RunOptions& options);
int edit(const EditOptions& options);
int check(const std::string& project);
int schema(const std::string& project, const std::string& script);
int serve(const ServeOptions& options);
int bake(const std::string& project);
int api(const std::string& project);

} // namespace tutti::cli
