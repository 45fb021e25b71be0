#pragma once

#include "contender/server_trial.h"

#include <tutti/server.h>

namespace tutti::bench {

/// A server that throws if its scripts had any problem. They can ask for `Bench::Count()` and `Bench::Workload()`.
class StrictServer {
public:
    /// `project` is a folder of bench/workloads/server.
    StrictServer(std::string_view project, const ServerTrial& trial, Extensions extensions);

    void start() { require(server_.start()); }
    /// Until the scripts quit, or have nothing left to do.
    void run() { require(server_.run()); }
    Server* operator->() { return &server_; }

private:
    void require(bool has_succeeded) const;

    Server server_;
};

} // namespace tutti::bench
