// A wave lasts tens of microseconds, less than it takes to wake a thread. So there is no queue and no lock: a worker
// watches its own mailbox for a while before it sleeps, and an invitation that is not taken up is withdrawn.
#include "jobs/pool.h"

#include "core/cache_line.h"
#include "core/check.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <thread>

namespace tutti {
namespace {

constexpr auto kWatchBeforeSleep = std::chrono::microseconds(500);

/// Polls for about a microsecond, then lets another thread have the core. Returns whether `ready` came true.
template <class Ready>
bool poll(const Ready& ready) {
    for (int spin = 0; spin < 2000; ++spin)
        if (ready()) return true;
    std::this_thread::yield();
    return false;
}

} // namespace

/// One call of `for_each`, on its caller's stack.
class Pool::Fork {
public:
    Fork(std::size_t count, std::size_t threads, const void* context, JobFunction function)
        : count_(count), threads_(threads), context_(context), function_(function) {}

    /// Runs this thread's share of the jobs, then takes from the far ends of the other shares.
    void work(std::size_t thread) {
        const std::size_t share = thread % threads_;
        const std::size_t first = share * count_ / threads_;
        const std::size_t end = (share + 1) * count_ / threads_;
        for (std::size_t job = first; job < end; ++job) try_job(job);
        for (std::size_t back = 1; back <= count_ - (end - first); ++back) try_job((first + count_ - back) % count_);
    }

    std::atomic<int> helpers{0}; ///< Invited or at work.

private:
    void try_job(std::size_t job) {
        std::atomic<bool>& taken = taken_[job];
        if (!taken.load(std::memory_order_relaxed) && !taken.exchange(true, std::memory_order_relaxed))
            function_(context_, job);
    }

    std::size_t count_, threads_;
    const void* context_;
    JobFunction function_;
    std::array<std::atomic<bool>, kMostJobs> taken_{};
};

class alignas(kCacheLine) Pool::Worker {
public:
    explicit Worker(std::size_t index) : thread_([this, index] { serve(index + 1); }) {}
    ~Worker() {
        stopping_ = true;
        wake();
        thread_.join();
    }

    bool invite(Fork& fork) {
        void* free = nullptr;
        if (!mailbox_.compare_exchange_strong(free, &fork)) return false;
        wake();
        return true;
    }

    bool withdraw(Fork& fork) {
        void* invitation = &fork;
        return mailbox_.compare_exchange_strong(invitation, nullptr);
    }

private:
    void serve(std::size_t thread) {
        while (!stopping_) {
            void* invitation = await_invitation();
            if (!invitation || !mailbox_.compare_exchange_strong(invitation, this)) continue;
            auto& fork = *static_cast<Fork*>(invitation);
            fork.work(thread);
            mailbox_ = nullptr;
            --fork.helpers;
        }
    }

    void* await_invitation() {
        const auto wanted = [this] { return mailbox_.load() != nullptr || stopping_.load(); };
        const auto bedtime = std::chrono::steady_clock::now() + kWatchBeforeSleep;
        while (!poll(wanted)) {
            if (std::chrono::steady_clock::now() < bedtime) continue;
            asleep_ = 1;
            if (!wanted()) asleep_.wait(1);
            asleep_ = 0;
            break;
        }
        return mailbox_;
    }

    void wake() {
        if (asleep_.load() != 0 && asleep_.exchange(0) != 0) asleep_.notify_one();
    }

    std::atomic<void*> mailbox_{nullptr}; ///< Null when free, a Fork when invited, `this` when at work.
    std::atomic<int> asleep_{0};
    std::atomic<bool> stopping_{false};
    std::thread thread_;
};

Pool::Pool(int workers) {
    for (int index = 0; index < workers; ++index) workers_.push_back(std::make_unique<Worker>(index));
}

Pool::~Pool() = default;

void Pool::run(std::size_t count, std::size_t threads, const void* context, JobFunction function) {
    TUTTI_ASSERT(count <= kMostJobs, "callers divide their work into at most kMostJobs jobs");
    if (count == 0) return;
    Fork fork(count, threads, context, function);

    std::size_t asked = 0;
    for (std::size_t invited = 1; invited < threads && asked < workers_.size(); ++asked) {
        ++fork.helpers;
        if (workers_[asked]->invite(fork))
            ++invited;
        else
            --fork.helpers;
    }
    fork.work(0);
    for (std::size_t index = 0; index < asked; ++index)
        if (workers_[index]->withdraw(fork)) --fork.helpers;
    while (!poll([&] { return fork.helpers.load() == 0; })) {
    }
}

} // namespace tutti
