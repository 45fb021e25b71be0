#include "commands.h"

#include <tutti/tutti.h>

#include <csignal>
#include <thread>

#include <fmt/core.h>

namespace tutti::cli {
namespace {

/// The first SIGINT or SIGTERM asks for an orderly shutdown, and a second one ends the process.
class QuitOnSignal {
public:
    /// Threads inherit what is blocked, so this comes before there are any.
    QuitOnSignal() {
        sigemptyset(&signals_);
        for (const int signal : {SIGINT, SIGTERM, kStopWaiting}) sigaddset(&signals_, signal);
        pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
    }

    bool run(Server& server) const {
        std::thread waiter([&] { wait(server); });
        const bool has_succeeded = server.run();
        pthread_kill(waiter.native_handle(), kStopWaiting);
        waiter.join();
        return has_succeeded;
    }

private:
    static constexpr int kStopWaiting = SIGUSR2;

    void wait(Server& server) const {
        int signal = 0;
        for (bool has_asked = false; sigwait(&signals_, &signal) == 0 && signal != kStopWaiting; has_asked = true) {
            if (has_asked) std::_Exit(128 + signal);
            server.request_quit();
        }
    }

    sigset_t signals_{};
};

} // namespace

int serve(const ServeOptions& options) {
    const QuitOnSignal signals;
    try {
        Server server({.project = options.project,
                       .workers = options.workers,
                       .database = options.database,
                       .exit_when_idle = options.exit_when_idle});
        return signals.run(server) ? Success : ScriptFailed;
    } catch (const BakeError& failure) {
        fmt::print(stderr, "{}\n", failure.what());
        return ScriptFailed;
    }
}

} // namespace tutti::cli
