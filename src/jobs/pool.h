#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace tutti {

/// The threads of one runtime.
///
/// Whoever asks for jobs to be run takes part in running them. It never waits for a worker to wake or to become
/// free, only for jobs that have begun. So any thread may ask, a worker too, and many may ask at once.
class Pool {
public:
    static constexpr std::size_t kMostJobs = 256;

    explicit Pool(int workers);
    ~Pool();

    int workers() const { return static_cast<int>(workers_.size()); }
    /// How many run the jobs of one `for_each`. The caller stands in for one worker, or a pool of one worker a core
    /// would have a thread too many.
    std::size_t threads() const { return workers_.size() < 2 ? workers_.size() + 1 : workers_.size(); }

    /// Runs `job(0)` to `job(count - 1)` and returns when all have ended, without allocating. A job must not throw.
    /// From one call to the next a job tends to stay on one thread, whose cache holds its data.
    template <class Job>
    void for_each(std::size_t count, const Job& job) {
        run(count, threads(), job);
    }

    /// Runs `job(0)` on the caller and one more on each worker, for jobs that are loops which end together.
    template <class Job>
    void on_every_thread(const Job& job) {
        run(workers_.size() + 1, workers_.size() + 1, job);
    }

    /// Runs `job(first, end)` over all of 0 to `count`, in parts of at least `grain`.
    template <class Job>
    void for_each_range(std::size_t count, std::size_t grain, const Job& job) {
        const std::size_t parts = std::clamp<std::size_t>(count / grain, 1, kMostJobs);
        for_each(parts, [&](std::size_t part) { job(part * count / parts, (part + 1) * count / parts); });
    }

private:
    class Fork;
    class Worker;
    using JobFunction = void (*)(const void* context, std::size_t index);

    template <class Job>
    void run(std::size_t count, std::size_t threads, const Job& job) {
        run(count, std::min(count, threads), &job,
            [](const void* context, std::size_t index) { (*static_cast<const Job*>(context))(index); });
    }
    void run(std::size_t count, std::size_t threads, const void* context, JobFunction function);

    std::vector<std::unique_ptr<Worker>> workers_;
};

} // namespace tutti
