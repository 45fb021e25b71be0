#pragma once

#include "core/scoped.h"
#include "frame/arbiter.h"
#include "frame/frame_profile.h"
#include "jobs/pool.h"

#include <chrono>

namespace tutti {

/// Runs waves, as rounds in which every lane goes as far as it can, and then the serial part. The steps are the same
/// with any number of workers; only who takes them differs.
class WaveRunner {
public:
    struct Parts {
        const Tree& tree;
        Roster& roster;
        Arbiter& arbiter;
        Learner& learner;
        Journal& journal;
        ScriptLanguage& language;
        Pool& pool;
    };

    /// `merge_queues` is called when a round ends.
    WaveRunner(const Parts& parts, std::chrono::nanoseconds smallest_shared, std::function<void()> merge_queues)
        : parts_(parts), smallest_shared_(std::chrono::duration<double>(smallest_shared).count()),
          merge_queues_(std::move(merge_queues)) {}

    /// Not from within a call.
    void run(Wave& wave);
    /// Makes one call at once, from within another or not. Needs the world to itself.
    void run_one(const Batch& pattern, std::uint32_t entry, Slot node = 0);

    /// Counts as running while a call that the host made is under way.
    [[nodiscard]] Scoped<int> enter() { return {depth_, depth_ + 1}; }
    bool is_running() const { return depth_ > 0; }
    const WorldStats& stats() const { return stats_; }
    void reset_stats() { stats_ = {}; }
    /// How long the rounds that were handed to the pool have lasted.
    double shared_seconds() const { return shared_seconds_; }

    FrameProfile* profile = nullptr; ///< Set for the frames that are to be timed.

private:
    /// When a round gets fewer calls than this done for each that it suspends, rounds cost more than they gain.
    static constexpr std::size_t kLeastCallsPerSuspension = 8;

    struct alignas(kCacheLine) Progress {
        std::span<const Batch* const> batches; ///< Those that are not done.
        std::size_t entry = 0;
        std::size_t calls = 0; ///< In the last round.
        double seconds = 0;
    };

    /// Returns whether another round is worth it.
    bool run_round(Wave& wave);
    double profile_time() const { return profile ? profile->now() : 0; }
    void advance(Progress& progress);
    void run_alone(Progress& progress, bool is_serial);
    std::optional<std::size_t> run_calls(const Batch& batch, const Calls& calls, std::size_t first);
    void run_native(const TypeInfo& type, const Calls& calls, std::size_t first, Lane& lane);

    Parts parts_;
    double smallest_shared_;
    std::function<void()> merge_queues_;
    std::vector<Progress> jobs_;
    int depth_ = 0;
    WorldStats stats_;
    double shared_seconds_ = 0;
};

} // namespace tutti
