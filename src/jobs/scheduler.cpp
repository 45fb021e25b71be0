#include "jobs/scheduler.h"

#include <utility>

namespace tutti {
namespace {

using namespace std::chrono_literals;

/// Reading the clock costs a tenth of a short job, so it is read after as many jobs as take about this long.
constexpr Timespan kBetweenLooks = 50us;
constexpr int kMostJobsBetweenLooks = 64;
constexpr Timespan kBetweenPatrols = 500us;
constexpr Timespan kSearchBeforeSleep = 20us;
/// Bounds how long a lane stays locked.
constexpr std::size_t kLargestBatch = 256;
/// Posts from outside go to one lane for this long, and so keep its lines in the poster's cache.
constexpr std::size_t kOutsideRun = 64;

constexpr std::size_t kJobsAhead = 2;

void prefetch_object(const Job* job) {
    for (std::size_t line = 0; line < 3; ++line)
        __builtin_prefetch(reinterpret_cast<const char*>(job) + line * kCacheLine, 1);
}

bool is_wanted(const Job* job) { return !job->is_cancelled(); }

} // namespace

Scheduler::Scheduler(std::size_t workers, bool stops_when_idle) : lanes_(workers), stops_when_idle_(stops_when_idle) {}

void Scheduler::post(std::size_t worker, Job& job) {
    Lane& lane = lanes_[worker];
    {
        const std::scoped_lock lock(lane.lock);
        lane.ready.push_back(&job);
    }
    wake_one();
}

void Scheduler::post_urgently(std::size_t worker, Job& job) {
    Lane& lane = lanes_[worker];
    {
        const std::scoped_lock lock(lane.lock);
        lane.ready.push_front(&job);
    }
    wake_one();
}

std::size_t Scheduler::any_worker() {
    return outside_posts_.fetch_add(1, std::memory_order_relaxed) / kOutsideRun % lanes_.size();
}

void Scheduler::post_at(std::size_t worker, Instant due, Job& job) {
    Lane& lane = lanes_[worker];
    {
        const std::scoped_lock lock(lane.lock);
        lane.timers.add(due, &job, [&](Job* queued, Timers::Ticket) {
            if (is_wanted(queued)) return true;
            lane.ready.push_back(queued);
            return false;
        });
    }
    if (due < alarm_.load()) wake_one();
}

Job* Scheduler::next(std::size_t worker) {
    Lane& lane = lanes_[worker];
    while (!stopped_.load(std::memory_order_relaxed)) {
        if (pausing_.load(std::memory_order_relaxed)) {
            std::unique_lock lock(mutex_);
            ++resting_;
            sit_out_pause(lock);
        }
        if (--lane.jobs_until_look < 0) look_around(lane);
        if (Job* job = take_own(lane)) return job;
        if (!search(worker)) break;
    }
    return nullptr;
}

Job* Scheduler::take_own(Lane& lane) {
    Job* job = std::exchange(lane.left_behind, nullptr);
    bool has_more = false;
    {
        const std::scoped_lock lock(lane.lock);
        if (!lane.ready.empty()) {
            if (job) lane.ready.push_back(job);
            job = lane.ready.front();
            lane.ready.pop_front();
            has_more = !lane.ready.empty();
        }
        if (has_more) lane.ready.front()->prefetch();
        if (lane.ready.size() > kJobsAhead) prefetch_object(lane.ready[kJobsAhead]);
        lane.jobs_begun.store(lane.jobs_begun.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    }
    if (has_more) wake_one();
    return job;
}

void Scheduler::look_around(Lane& lane) {
    const Instant now = current_time();
    const bool jobs_are_short = now - std::exchange(lane.last_look, now) < kBetweenLooks;
    lane.jobs_between_looks = jobs_are_short ? std::min(2 * lane.jobs_between_looks, kMostJobsBetweenLooks) : 1;
    lane.jobs_until_look = lane.jobs_between_looks - 1;
    gather(lane, lane, now);

    if (now - lane.last_patrol < kBetweenPatrols) return;
    lane.last_patrol = now;
    if (Lane& watched = lanes_[lane.watched]; watched.jobs_begun.load(std::memory_order_relaxed) == lane.watched_jobs)
        gather(lane, watched, now);
    lane.watched = (lane.watched + 1) % lanes_.size();
    lane.watched_jobs = lanes_[lane.watched].jobs_begun.load(std::memory_order_relaxed);
}

void Scheduler::Lane::take_due(Instant now, std::vector<Job*>& jobs) {
    while (jobs.size() < kLargestBatch && !timers.empty() && (timers.next_due() <= now || !is_wanted(timers.next())))
        jobs.push_back(timers.take_next());
}

/// Makes ready on `lane` what is due on `from`, and half of what is ready there if that is another lane.
bool Scheduler::gather(Lane& lane, Lane& from, Instant now) {
    {
        const std::scoped_lock lock(from.lock);
        const std::size_t half = &from == &lane ? 0 : std::min((from.ready.size() + 1) / 2, kLargestBatch);
        const auto end = from.ready.begin() + static_cast<std::ptrdiff_t>(half);
        lane.taken.assign(from.ready.begin(), end);
        from.ready.erase(from.ready.begin(), end);
        from.take_due(now, lane.taken);
        if (lane.taken.empty()) return !from.ready.empty();
    }
    const std::scoped_lock lock(lane.lock);
    // What another lane has kept waiting goes first. It may be a job that many others are queued behind.
    lane.ready.insert(&from == &lane ? lane.ready.end() : lane.ready.begin(), lane.taken.begin(), lane.taken.end());
    return true;
}

bool Scheduler::search(std::size_t worker) {
    Backoff backoff;
    for (Instant now = current_time(), end = now + kSearchBeforeSleep; now < end; now = current_time()) {
        for (std::size_t step = 0; step < lanes_.size(); ++step)
            if (gather(lanes_[worker], lanes_[(worker + step) % lanes_.size()], now)) return true;
        backoff.wait();
    }
    return false;
}

bool Scheduler::sleep() {
    std::unique_lock lock(mutex_);
    // Counted first, so that whoever posts after a lane has been looked at here sees a sleeper to wake.
    ++sleepers_;
    Instant due = Instant::max();
    bool has_timers = false;
    for (Lane& lane : lanes_) {
        const std::scoped_lock lane_lock(lane.lock);
        if (!lane.ready.empty() || (!lane.timers.empty() && !is_wanted(lane.timers.next())))
            return --sleepers_, !stopped_;
        has_timers |= !lane.timers.empty();
        if (!lane.timers.empty()) due = std::min(due, lane.timers.next_due());
    }
    if (stops_when_idle_ && !has_timers && sleepers_ == lanes_.size()) {
        stopped_ = true;
        woken_.notify_all();
    }

    ++resting_;
    pause_changed_.notify_all();
    const auto is_woken = [this] { return wakings_ > 0 || stopped_; };
    const bool keeps_time = due < alarm_.load();
    if (keeps_time) {
        alarm_ = due;
        woken_.wait_until(lock, due, is_woken);
        if (alarm_.load() == due) alarm_ = Instant::max();
    } else {
        woken_.wait(lock, is_woken);
    }
    if (wakings_ > 0)
        --wakings_;
    else
        --sleepers_;
    sit_out_pause(lock);
    lock.unlock();
    // The job that this worker now takes may be long, so another keeps the time meanwhile.
    if (keeps_time && due <= current_time()) wake_one();
    return !stopped_;
}

void Scheduler::wake_one() {
    if (sleepers_.load() == 0) return;
    const std::scoped_lock lock(mutex_);
    if (sleepers_ == 0) return;
    --sleepers_;
    ++wakings_;
    woken_.notify_one();
}

void Scheduler::sit_out_pause(std::unique_lock<std::mutex>& lock) {
    pause_changed_.notify_all();
    pause_changed_.wait(lock, [this] { return !pausing_; });
    --resting_;
}

bool Scheduler::run_alone(Timespan patience, const std::function<void()>& action) {
    std::unique_lock lock(mutex_);
    if (pausing_.exchange(true)) return false;
    const bool is_alone = pause_changed_.wait_for(lock, patience, [this] { return resting_ + 1 == lanes_.size(); });
    if (is_alone) {
        lock.unlock();
        action();
        lock.lock();
    }
    pausing_ = false;
    pause_changed_.notify_all();
    return is_alone;
}

void Scheduler::stop() {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    woken_.notify_all();
}

std::vector<Job*> Scheduler::take_all() {
    std::vector<Job*> jobs;
    for (Lane& lane : lanes_) {
        const std::scoped_lock lock(lane.lock);
        if (lane.left_behind) jobs.push_back(std::exchange(lane.left_behind, nullptr));
        jobs.insert(jobs.end(), lane.ready.begin(), lane.ready.end());
        lane.ready.clear();
        lane.timers.take_all([&](Job* job) { jobs.push_back(job); });
    }
    return jobs;
}

} // namespace tutti
