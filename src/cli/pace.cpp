#include "pace.h"

#include <atomic>
#include <thread>

#include <fmt/core.h>

namespace tutti::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// After a longer stall, as under a debugger, game time goes on from where it was instead of leaping.
constexpr double kLongestFrame = 0.25;

std::atomic<bool> interrupted = false;

} // namespace

void catch_interrupts(std::initializer_list<int> signals) {
    struct sigaction action {};
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    for (const int signal : signals) sigaction(signal, &action, nullptr);
}

bool is_interrupted() { return interrupted; }

void announce(const Inspector& inspector) {
    fmt::print("The inspector is at {}\n", inspector.url());
    std::fflush(stdout);
}

void run_in_real_time(double period, Inspector* inspector, const std::function<void(double seconds)>& step,
                      const std::function<bool()>& goes_on) {
    Clock::time_point last = Clock::now();
    Clock::time_point due = last;
    for (double seconds = period; goes_on();) {
        step(seconds);
        due = std::max(due + std::chrono::duration_cast<Clock::duration>(Seconds(period)), Clock::now());
        while (goes_on() && Clock::now() < due) {
            const Clock::time_point wake = std::min(due, Clock::now() + std::chrono::milliseconds(50));
            if (inspector)
                inspector->serve_until(wake);
            else
                std::this_thread::sleep_until(wake);
        }
        const Clock::time_point now = Clock::now();
        seconds = std::min(Seconds(now - std::exchange(last, now)).count(), std::max(period, kLongestFrame));
    }
}

} // namespace tutti::cli
