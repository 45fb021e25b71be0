#pragma once

#include "reply.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>

namespace tutti::inspector {

using Clock = std::chrono::steady_clock;

/// Carries work from the threads of requests to the one that steps the world.
class Errands {
public:
    /// Gives an empty Writer to be tried again after the next frame.
    using Work = std::function<Writer()>;

    /// Waits for it to be done, and throws what it threw. Nothing, if it has not been done by the deadline.
    Writer run(const Work& work, Clock::time_point deadline);
    /// Sends away all who wait, now or later.
    void close();

    // For the world's thread.
    bool empty() const { return waiting_count_.load(std::memory_order_relaxed) == 0; }
    void serve();
    /// Returns false at the deadline, and true as soon as there is an errand that has not been tried.
    bool await(Clock::time_point deadline);

private:
    struct Errand {
        const Work* work = nullptr;
        Writer result;
        std::exception_ptr failure;
        std::condition_variable tried;
        bool is_running = false, is_late = false;

        bool is_done() const { return result || failure; }
    };

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::list<Errand> waiting_;
    std::atomic<std::size_t> waiting_count_ = 0;
    bool has_news_ = false, is_closed_ = false;
};

} // namespace tutti::inspector
