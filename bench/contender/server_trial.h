// What the driver asks of a server contender's process, and what it gets back. Each run checks its own result.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <map>
#include <string>

namespace tutti::bench {

/// A trial that is written by hand may leave out any but the workload.
struct ServerTrial {
    std::string workload;
    int count = 1'000'000; ///< Of jobs, entities, scripts, lines or calls.
    int workers = 1;
    std::string pairs = "random"; ///< See make_transfers.
};

/// By name, in seconds and bytes.
using Figures = std::map<std::string, double>;

struct ServerWorkload {
    const char* name;
    Figures (*measure)(const ServerTrial&);
};

/// A server contender's `main`: runs the trial that is its argument, and prints the figures.
int run_server_trial(int argc, char** argv, std::initializer_list<ServerWorkload> workloads);

/// A file or folder of bench/workloads/server.
std::filesystem::path server_workload_path(std::string_view name);

std::string encode(const ServerTrial& trial);
Figures decode_figures(const std::string& text);

} // namespace tutti::bench
