#pragma once

#include <atomic>
#include <thread>

namespace tutti {

/// Waits ever longer for something that another thread is about to do.
class Backoff {
public:
    /// Whether it has spun for some microseconds, so that the other thread has probably lost its core.
    bool is_spent() const { return spins_ > kLongestSpin; }

    void wait() {
        if (is_spent()) return std::this_thread::yield();
        for (int spin = 0; spin < spins_; ++spin) relax();
        spins_ *= 2;
    }

private:
    static constexpr int kLongestSpin = 256;

    static void relax() {
#if defined(__x86_64__)
        __builtin_ia32_pause();
#else
        std::atomic_signal_fence(std::memory_order_seq_cst);
#endif
    }

    int spins_ = 4;
};

/// A one-byte mutex for sections of a few instructions.
class SpinLock {
public:
    void lock() {
        for (Backoff backoff; locked_.exchange(true, std::memory_order_acquire);)
            while (locked_.load(std::memory_order_relaxed)) backoff.wait();
    }
    void unlock() { locked_.store(false, std::memory_order_release); }

private:
    std::atomic<bool> locked_{false};
};

} // namespace tutti
