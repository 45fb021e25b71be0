#pragma once

#include "server/instance.h"
#include "server/watchdog.h"

#include <random>

namespace tutti {
inline namespace server {

/// One call from the engine into a script, or one job, for as long as its slice lasts. It lives on the C++ stack.
class Entry {
public:
    static constexpr int kDeepest = 64;

    /// Begins an entry above the worker's innermost one. Throws Error if that would be too deep.
    explicit Entry(Worker& worker, bool may_suspend = true);
    /// Releases its cover and its holds of the game lock, and only then lets a suspended call be resumed.
    ~Entry();
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

    /// A failure is left in `fault`, for the dispatcher to report or to pass on.
    Ending call(Callback& callback, std::span<Value> arguments, Value* result = nullptr);
    /// Reports a failure itself.
    Ending call_and_report(Callback& callback, std::span<Value> arguments, Value* result = nullptr);
    void resume(Fiber& fiber);

    /// Suspends the running call, once it returns from the native function that it is in. Throws Error if it may not.
    void suspend(Timespan delay, EntitySet awaited);

    Worker& worker;
    const bool may_suspend;
    int game_lock_holds = 0;
    std::unique_ptr<LogLine> fault;

private:
    friend class Worker;
    struct Root {};
    Entry(Worker& worker, Root) : worker(worker), may_suspend(false) {}

    Ending run_slice(Fiber& fiber);
    void report_fault();

    Entry* outer_ = nullptr;
    int depth_ = 0;
    Cover::Level outer_level_;
    Fiber* fiber_ = nullptr; ///< While it runs.
    Fiber* suspended_ = nullptr;
};

/// One thread's stack of entries, and what they hold.
class alignas(kCacheLine) Worker {
public:
    Worker(Instance& instance, std::size_t index);

    /// The worker that this thread is. Throws Error if it is none.
    static Worker& current() {
        if (!on_this_thread) throw Error("outside script context: use entities in a native function or a posted job");
        return *on_this_thread;
    }
    /// Makes the calling thread this worker while `action` runs.
    void act(const std::function<void()>& action);
    /// Runs jobs until the scheduler stops.
    void serve();

    Entry& entry() const { return *entry_; }
    /// Throws Error unless one more entry can begin. An operation that fires events asks before it changes anything.
    void require_room_to_nest() const;

    /// Follows `pulse.enter` and a slice of the fiber. Returns false, and reports it, if that was aborted.
    bool end_running(Fiber& fiber, Fiber* outer);
    /// With the stack of the fiber and of the entries below it.
    LogLine describe_fault(std::string text, const Fiber& fiber) const;

    /// Throws Error unless the entity exists and is covered.
    void require_covered(const Entity& entity) const {
        if (!cover.covers(entity)) refuse_access(entity);
    }

    void lock_game();
    /// Gives back holds of the innermost entry.
    void unlock_game(int holds);
    bool holds_game_lock() const { return game_lock_holds_ > 0; }

    /// Queues a job for later: with this worker, or during start-up with any.
    void post_at(Instant due, Job& job) const {
        instance.scheduler.post_at(cover.is_world ? instance.scheduler.any_worker() : index, due, job);
    }

    /// When the running job first asked.
    Instant frame_time();

    Instance& instance;
    const std::size_t index;
    Cover cover;
    Pulse pulse;
    /// The entities whose destruction is under way on this stack.
    std::vector<Entity*> destroying;
    /// Taken from the instance in runs, so that workers seldom meet there.
    std::uint64_t next_time_event_id = 0;
    std::mt19937_64 random{std::random_device()()};

private:
    friend class Entry;

    void run(ServerJob& job);
    [[noreturn]] static void refuse_access(const Entity& entity);

    static inline thread_local Worker* on_this_thread = nullptr; // NOLINT(readability-identifier-naming)

    /// Stands below all others, for destructors that run between jobs.
    Entry root_{*this, Entry::Root{}};
    Entry* entry_ = &root_;
    int game_lock_holds_ = 0;
    std::optional<Instant> frame_time_;
};

/// Throws Error if it is destroyed.
void require_exists(const Entity& entity);

} // namespace server
} // namespace tutti
