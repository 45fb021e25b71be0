#pragma once

#include "core/cache_line.h"
#include "core/spin.h"
#include "core/timer_queue.h"

#include <tutti/server_values.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace tutti {

inline Instant current_time() { return std::chrono::steady_clock::now(); }

/// What a Scheduler hands out. It is in at most one queue at a time, and whoever takes it owns it.
class Job {
public:
    /// A cancelled job may be handed out before it is due, so that it can be freed.
    virtual bool is_cancelled() const { return false; }
    /// It is next in its queue, and may start loading what it will touch.
    virtual void prefetch() const {}

protected:
    ~Job() = default;
};

/// Hands jobs and timers to workers that each loop on `next` and `sleep`.
///
/// A worker has its own queues, so a busy one shares no cache line with the rest. It takes from another's when it has
/// run out, or when that one is stuck in a long job. With one worker, jobs run in the order in which they became due.
class Scheduler {
public:
    Scheduler(std::size_t workers, bool stops_when_idle);

    // `worker` is the caller.
    void post(std::size_t worker, Job& job);
    /// Ahead of the queue.
    void post_urgently(std::size_t worker, Job& job);
    /// As the last thing before `next`, which spares waking a second worker for one job.
    void post_on_leaving(std::size_t worker, Job& job) { lanes_[worker].left_behind = &job; }
    void post_at(std::size_t worker, Instant due, Job& job);
    /// Null if there is none just now, or if the scheduler has stopped.
    Job* next(std::size_t worker);
    /// Until there may be a job. Returns false if the scheduler has stopped.
    bool sleep();

    /// Runs `action` on a worker while no other is within a job, unless that takes longer than `patience` to come
    /// about.
    bool run_alone(Timespan patience, const std::function<void()>& action);

    // Any thread may call these.
    /// What to give as `worker` to `post` or `post_at`, for a caller that has no queue to prefer.
    std::size_t any_worker();
    void stop();

    /// Takes out everything, once the workers have left.
    std::vector<Job*> take_all();

private:
    using Timers = TimerQueue<Job*, Instant>;

    struct alignas(kCacheLine) Lane {
        SpinLock lock;
        std::deque<Job*> ready;
        Timers timers;
        std::atomic<std::uint32_t> jobs_begun{0};

        // Only its own worker uses these.
        Job* left_behind = nullptr;
        int jobs_until_look = 0, jobs_between_looks = 1;
        Instant last_look, last_patrol;
        std::size_t watched = 0; ///< The lane that it checks for being stuck.
        std::uint32_t watched_jobs = 0;
        std::vector<Job*> taken;

        void take_due(Instant now, std::vector<Job*>& jobs);
    };

    Job* take_own(Lane& lane);
    void look_around(Lane& lane);
    bool gather(Lane& lane, Lane& from, Instant now);
    bool search(std::size_t worker);
    void sit_out_pause(std::unique_lock<std::mutex>& lock);
    void wake_one();

    std::vector<Lane> lanes_;
    bool stops_when_idle_;

    // Workers read these all the time, and they seldom change.
    alignas(kCacheLine) std::atomic<bool> stopped_{false};
    std::atomic<bool> pausing_{false};
    std::atomic<std::size_t> sleepers_{0};       ///< Not counting those who have been woken.
    std::atomic<Instant> alarm_{Instant::max()}; ///< When a sleeper will wake by itself.

    alignas(kCacheLine) std::mutex mutex_;
    std::condition_variable woken_, pause_changed_;
    std::size_t wakings_ = 0;
    std::size_t resting_ = 0; ///< Asleep, or sitting out a pause.
    std::atomic<std::size_t> outside_posts_{0};
};

} // namespace tutti
