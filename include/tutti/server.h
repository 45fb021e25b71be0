#pragma once

#include <tutti/extensions.h>
#include <tutti/log.h>

#include <filesystem>

namespace tutti {

struct ServerOptions {
    /// A project's folder, or a single script.
    std::filesystem::path project = ".";
    /// Threads that run jobs, the one that calls `run` included; by default one a core.
    std::optional<int> workers;
    /// Overrides that of `tutti.toml`. Only "memory" is supported.
    std::optional<std::string> database;
    /// Shut down once no job, time event or suspended script is left.
    bool exit_when_idle = false;
    /// Called by any worker, but by one at a time. A script's `Log` arrives as a line without a sink.
    LogSink log = print_log;
    Extensions extensions;
};

/// Compiles and checks a project's server and client scripts without running any, and returns every problem.
/// Throws LoadError if the folder is missing or its `tutti.toml` is wrong.
Diagnostics bake(const ServerOptions& options);

/// What the project's scripts can use on both sides, in Markdown. Throws LoadError.
std::string api_reference(const ServerOptions& options);

/// A project whose scripts, declarations or prototypes have errors.
class BakeError : public LoadError {
public:
    using LoadError::LoadError;
};

/// One world and the scripts that run it. Two servers in one process share nothing.
class Server {
public:
    /// Bakes the project. Throws BakeError, or LoadError as `bake` does.
    explicit Server(const ServerOptions& options);
    /// Shuts down a server that was started but not run.
    ~Server();

    /// Initialises the modules and fires `OnInit`, `OnGenerateWorld` and `OnStart`, unless that has been done.
    /// Returns false if start-up failed.
    bool start();
    /// Starts, runs jobs until a quit is requested, and shuts down. Returns false if start-up failed, or if the quit
    /// was requested with `success` false.
    bool run();

    // Any thread may call what follows, before or during `run`. A job that is still queued at shutdown is dropped.

    void request_quit(bool success = true);

    /// Queues a call of an `[[AdminRemoteCall]]` function, with the Player or Critter that it takes first covered.
    /// An entity is given as an EntityRef or by its id. Throws Error for any other name, or for wrong arguments.
    void call_admin(std::string_view function, Values arguments = {});
    /// The same for an `[[InvokeEntry]]` function, which starts with all its entity arguments covered.
    void invoke(std::string_view function, Values arguments = {});
    /// Queues C++ code, which gets `Game` and runs with those entities covered. Throws Error if one does not exist.
    /// A job whose entity is destroyed while it waits is dropped with a warning; an exception is reported.
    void post(const std::vector<Ident>& cover, std::function<void(EntityRef game)> job);

    /// Null if there is no such entity.
    EntityRef find(Ident id) const;
    /// How many exceptions have been reported.
    int exception_count() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace tutti
