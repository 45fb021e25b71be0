// Tells lanes when to look at the clock, so that a short call never has to.
//
// Each call from the engine sets its lane's `Port::age` to 0, and each beat adds one. Scripts test it in every loop and
// function, and on finding it due ask their Warden, which does all the judging on the lane's own thread.
#pragma once

#include "core/metronome.h"
#include "lua/abi.h"

#include <algorithm>
#include <atomic>
#include <vector>

namespace tutti::lua {

inline std::int16_t age_of(std::int16_t& age) { return std::atomic_ref(age).load(std::memory_order_relaxed); }
inline void set_age(std::int16_t& age, std::int16_t to) { std::atomic_ref(age).store(to, std::memory_order_relaxed); }

class Watchdog {
public:
    explicit Watchdog(double limit_seconds)
        : metronome_(std::chrono::duration<double>(std::clamp(limit_seconds / kBeatsPerLimit, 0.001, 1.0)),
                     [this] { beat(); }) {}

    // For any thread.
    void watch(std::int16_t& age) {
        const std::scoped_lock lock(mutex_);
        ages_.push_back(&age);
    }
    void forget(std::int16_t& age) {
        const std::scoped_lock lock(mutex_);
        std::erase(ages_, &age);
    }
    std::uint32_t beats() const { return beats_.load(std::memory_order_relaxed); }

private:
    static constexpr double kBeatsPerLimit = 32;

    void beat() {
        beats_.fetch_add(1, std::memory_order_relaxed);
        const std::scoped_lock lock(mutex_);
        for (std::int16_t* age : ages_)
            if (std::int16_t seen = age_of(*age); seen != AgeDue)
                std::atomic_ref(*age).compare_exchange_strong(seen, seen == AgeNew ? AgeSeen : AgeDue,
                                                              std::memory_order_relaxed);
    }

    std::mutex mutex_;
    std::vector<std::int16_t*> ages_;
    std::atomic<std::uint32_t> beats_{0};
    Metronome metronome_;
};

} // namespace tutti::lua
