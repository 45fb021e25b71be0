#pragma once

#include <cstddef>
#include <functional>

namespace tutti {

/// The runtime's threads, for a module's `after_ticks` and `step`.
class Workers {
public:
    static constexpr std::size_t kMostJobs = 256;

    /// How many jobs can run at once; at least 1.
    virtual std::size_t threads() const = 0;
    /// Runs `job(0)` to `job(count - 1)` and returns when all have ended. A job must not throw, and must not wait for
    /// one that has not begun: when the other threads are busy, the caller runs them all.
    virtual void for_each(std::size_t count, const std::function<void(std::size_t)>& job) = 0;

protected:
    ~Workers() = default;
};

} // namespace tutti
