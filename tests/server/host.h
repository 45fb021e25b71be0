#pragma once

#include "support/project.h"

#include <tutti/server.h>

#include <condition_variable>
#include <map>
#include <mutex>
#include <ostream>

namespace tutti {

inline void PrintTo(const LogLine& line, std::ostream* out) { *out << to_string(line); }
inline void PrintTo(const Diagnostic& problem, std::ostream* out) { *out << to_string(problem); }

} // namespace tutti

namespace tutti::test {

/// Named counters, by which scripts and C++ on different threads wait for each other.
class Signals {
public:
    /// Adds one, and returns the new count.
    int raise(const std::string& name);
    int count(const std::string& name) const;
    /// Blocks until the count is reached. Throws Error if that takes so long that it never will be.
    void await(const std::string& name, int wanted = 1) const;

private:
    mutable std::mutex mutex_;
    mutable std::condition_variable changed_;
    std::map<std::string, int> counts_;
};

/// A server that keeps its log and exits when idle, and whose scripts have the natives of `Test::`.
class Host {
public:
    Host(const std::filesystem::path& project, int workers);

    /// Baked on first use, with `options` as they are then.
    Server& server();
    /// `Server::run`, but a server that does not end by itself is told to, and fails the test.
    bool run();

    /// What the scripts gave to `Log`.
    std::vector<std::string> printed() const;
    /// The warnings and errors.
    Log problems() const;

    Log log;
    Signals signals;
    ServerOptions options;

private:
    std::optional<Server> server_;
};

} // namespace tutti::test
