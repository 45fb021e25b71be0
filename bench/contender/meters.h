// What this process has used of time and memory.
#pragma once

#include <chrono>

namespace tutti::bench {

/// Runs from its construction.
class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }
    /// Of all threads together.
    double processor_seconds() const { return processor_clock() - processor_start_; }

private:
    static double processor_clock();

    double processor_start_ = processor_clock();
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

template <class Work>
double seconds_of(Work work) {
    const Stopwatch stopwatch;
    work();
    return stopwatch.seconds();
}

double resident_bytes();
double peak_resident_bytes();

} // namespace tutti::bench
