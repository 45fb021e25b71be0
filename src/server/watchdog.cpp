#include "server/watchdog.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

constexpr double kTicksPerLimit = 8;
constexpr double kShortestTick = 0.001, kLongestTick = 1;

} // namespace

std::string Pulse::describe_abort() const {
    return fmt::format(
        "aborted: the script ran for more than {} s without returning or yielding (limits.entry_seconds)",
        limit_seconds_);
}

Watchdog::Watchdog(std::span<Pulse* const> pulses, double limit_seconds)
    : watches_(watch(pulses, limit_seconds)),
      tick_(std::clamp(limit_seconds / kTicksPerLimit, kShortestTick, kLongestTick)),
      ticks_allowed_(limit_seconds / tick_.count()), metronome_(tick_, [this] {
          for (Watch& watch : watches_) check(watch);
      }) {}

std::vector<Watchdog::Watch> Watchdog::watch(std::span<Pulse* const> pulses, double limit_seconds) {
    std::vector<Watch> watches;
    for (Pulse* pulse : pulses) {
        pulse->limit_seconds_ = limit_seconds;
        watches.push_back({pulse});
    }
    return watches;
}

void Watchdog::check(Watch& watch) const {
    Pulse& pulse = *watch.pulse;
    if (const std::uint64_t slice = pulse.slice_; slice != watch.slice) {
        watch = {&pulse, slice};
        return;
    }
    if (!pulse.running_ || pulse.is_blocked_ || static_cast<double>(++watch.ticks) < ticks_allowed_) return;

    // The worker changes `running_` before it reads `overdue_`. So if a fiber is seen here, in this very slice, the
    // worker will wait for the lock before it lets go of that fiber.
    const std::scoped_lock lock(pulse.aborting_);
    pulse.overdue_ = watch.slice;
    if (Fiber* fiber = pulse.running_; fiber && pulse.slice_ == watch.slice) fiber->abort();
}

} // namespace server
} // namespace tutti
