// Aborts a slice that runs for too long, at the cost to others of a counter and no clock.
#pragma once

#include "core/metronome.h"
#include "server/script_language.h"

namespace tutti {
inline namespace server {

/// What one worker shows the watchdog.
class Pulse {
public:
    void begin_slice() { slice_.store(slice_.load(std::memory_order_relaxed) + 1, std::memory_order_release); }
    bool is_overdue() const { return overdue_ == slice_.load(std::memory_order_relaxed); }
    std::string describe_abort() const;
    /// True once for each overdue slice.
    bool claim_report() { return std::exchange(reported_, overdue_.load()) != overdue_; }

    /// The innermost fiber, or null.
    Fiber* running() const { return running_.load(std::memory_order_relaxed); }
    /// Returns the fiber to give to `leave`.
    Fiber* enter(Fiber& fiber) {
        Fiber* outer = running();
        running_.store(&fiber, std::memory_order_release);
        return outer;
    }
    /// Returns false if the slice is overdue, and then aborts `outer` too. Either way the watchdog is done with the
    /// fiber that is left.
    bool leave(Fiber* outer) {
        running_ = outer;
        if (!is_overdue()) return true;
        const std::scoped_lock watchdog_is_done(aborting_);
        if (outer) outer->abort();
        return false;
    }

    /// Time spent waiting for another slice is not this one's fault.
    template <class Wait>
    void while_blocked(const Wait& wait) {
        is_blocked_ = true;
        wait();
        is_blocked_ = false;
    }

private:
    friend class Watchdog;

    std::atomic<std::uint64_t> slice_{1}, overdue_{0};
    std::atomic<Fiber*> running_{nullptr};
    std::atomic<bool> is_blocked_{false};
    std::mutex aborting_;
    std::uint64_t reported_ = 0;
    double limit_seconds_ = 0;
};

/// Counts its own ticks rather than time, so a process that was stopped in a debugger is not a runaway.
class Watchdog {
public:
    Watchdog(std::span<Pulse* const> pulses, double limit_seconds);

private:
    struct Watch {
        Pulse* pulse;
        std::uint64_t slice = 0;
        std::int64_t ticks = 0;
    };

    static std::vector<Watch> watch(std::span<Pulse* const> pulses, double limit_seconds);
    void check(Watch& watch) const;

    std::vector<Watch> watches_;
    std::chrono::duration<double> tick_;
    double ticks_allowed_;
    Metronome metronome_;
};

} // namespace server
} // namespace tutti
