#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

/// Starts a server, runs its workers, and shuts it down. One thread at a time calls it, and acts as the first worker.
class Lifecycle {
public:
    Lifecycle(Instance& instance, std::size_t workers, double entry_seconds, std::vector<std::function<void()>> exits);
    ~Lifecycle();

    /// Does nothing more the second time.
    bool start();
    bool run();

private:
    static std::deque<Worker> make_workers(Instance& instance, std::size_t count);
    std::vector<Pulse*> pulses();

    bool initialise_modules(Worker& worker);
    bool fire_start_events(Worker& worker);
    void shut_down();
    void discard_jobs(Worker& worker);

    Instance& instance_;
    std::vector<std::function<void()>> exits_;
    std::deque<Worker> workers_;
    Watchdog watchdog_;
    bool has_started_ = false;
};

} // namespace server
} // namespace tutti
