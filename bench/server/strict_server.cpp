#include "server/strict_server.h"

#include <iostream>

namespace tutti::bench {
namespace {

// Standard output carries the figures.
void log_to_standard_error(std::span<const LogLine> lines) {
    for (const LogLine& line : lines) std::cerr << to_string(line) << '\n';
}

ServerOptions options_for(std::string_view project, const ServerTrial& trial, Extensions extensions) {
    extensions.function("int32 Bench::Count()", [count = trial.count] { return count; });
    extensions.function("string Bench::Workload()", [workload = trial.workload] { return workload; });
    return {.project = server_workload_path(project),
            .workers = trial.workers,
            .exit_when_idle = true,
            .log = log_to_standard_error,
            .extensions = std::move(extensions)};
}

} // namespace

StrictServer::StrictServer(std::string_view project, const ServerTrial& trial, Extensions extensions)
    : server_(options_for(project, trial, std::move(extensions))) {}

void StrictServer::require(bool has_succeeded) const {
    if (!has_succeeded || server_.exception_count() > 0) throw std::runtime_error("a script failed");
}

} // namespace tutti::bench
