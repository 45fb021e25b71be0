#pragma once

#include "core/spin.h"

#include <tutti/workers.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystem.h>

namespace tutti::physics {

/// Runs Jolt's jobs on tutti's threads. Jolt lays out a step's jobs and then waits for them all, and only in that wait
/// do they run: each thread takes from one queue, until no job is queued or running that could start another.
class JoltJobs final : public JPH::JobSystem {
public:
    explicit JoltJobs(Workers& workers) : workers_(workers) {}

    /// Before each step.
    void prepare(std::size_t awake_bodies) {
        constexpr std::size_t kBodiesWorthAThread = 32;
        constexpr std::size_t kMostThreadsOfJolt = 32;
        threads_ = std::clamp<std::size_t>(awake_bodies / kBodiesWorthAThread, 1,
                                           std::min(workers_.threads(), kMostThreadsOfJolt));
        jobs_made_ = taken_ = 0;
        queue_.clear();
    }

    int GetMaxConcurrency() const override { return static_cast<int>(threads_); }

    JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                        JPH::uint32 dependencies) override {
        std::unique_lock lock(lock_);
        if (jobs_made_ == jobs_.size()) jobs_.emplace_back();
        Job* job = &jobs_[jobs_made_++].emplace(name, color, this, function, dependencies);
        lock.unlock();
        JobHandle handle(job);
        if (dependencies == 0) QueueJob(job);
        return handle;
    }

    Barrier* CreateBarrier() override { return &barrier_; }
    void DestroyBarrier(Barrier*) override {}
    void WaitForJobs(Barrier*) override {
        workers_.for_each(threads_, [this](std::size_t) { work(); });
    }

private:
    /// The wait is for all jobs, so it needs no list of them.
    struct WholeStep final : Barrier {
        void AddJob(const JobHandle&) override {}
        void AddJobs(const JobHandle*, JPH::uint) override {}
        void OnJobFinished(Job*) override {}
    };

    void work() {
        for (Backoff backoff; unfinished_.load() > 0;) {
            if (Job* job = take()) {
                job->Execute();
                --unfinished_;
                backoff = {};
            } else {
                backoff.wait();
            }
        }
    }

    Job* take() {
        if (waiting_.load(std::memory_order_relaxed) == 0) return nullptr;
        const std::lock_guard lock(lock_);
        if (taken_ == queue_.size()) return nullptr;
        --waiting_;
        return queue_[taken_++];
    }

    void QueueJob(Job* job) override { QueueJobs(&job, 1); }
    void QueueJobs(Job** jobs, JPH::uint count) override {
        const std::lock_guard lock(lock_);
        queue_.insert(queue_.end(), jobs, jobs + count);
        unfinished_ += count;
        waiting_ += count;
    }

    void FreeJob(Job*) override {} // It lasts until one of the next step takes its place.

    Workers& workers_;
    std::size_t threads_ = 1;
    WholeStep barrier_;
    SpinLock lock_;
    std::deque<std::optional<Job>> jobs_;
    std::vector<Job*> queue_;
    std::size_t jobs_made_ = 0, taken_ = 0;
    std::atomic<std::size_t> waiting_{0}, unfinished_{0};
};

} // namespace tutti::physics
