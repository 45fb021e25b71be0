#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace tutti {

/// Calls a function on a thread of its own, a period after each call. Beats that are missed are not made up for.
class Metronome {
public:
    Metronome(std::chrono::duration<double> period, std::function<void()> beat)
        : thread_([period, beat = std::move(beat)](const std::stop_token& stop) {
              std::mutex mutex;
              std::unique_lock lock(mutex);
              std::condition_variable_any stopped;
              while (!stopped.wait_for(lock, stop, period, [&] { return stop.stop_requested(); })) beat();
          }) {}

private:
    std::jthread thread_;
};

} // namespace tutti
