#pragma once

#include "core/scoped.h"
#include "frame/hot_state.h"

#include <algorithm>

namespace tutti {

/// Keeps a world's time. What is set takes effect when the next frame begins.
class Clock {
public:
    Clock(Times& times, double first_delta, double physics_rate, bool is_stopped)
        : times_(times), physics_step_(1 / physics_rate), is_stopped_(is_stopped), paused_(is_stopped) {
        begin_frame(first_delta);
    }

    void set_scale(double scale) { scale_ = scale; }
    void set_paused(bool paused) { paused_ = paused || is_stopped_; }

    void begin_frame(double seconds) {
        constexpr double kSmoothing = 0.1;
        smooth_delta_ = times_.frame == 0 ? seconds : smooth_delta_ + (seconds - smooth_delta_) * kSmoothing;
        times_.raw_delta = seconds;
        times_.delta = paused_ ? 0 : seconds * scale_;
        times_.fps = smooth_delta_ > 0 ? 1 / smooth_delta_ : 0;
        times_.scale = scale_;
        times_.paused = paused_;
    }

    /// Once a frame: how many fixed steps it completes.
    int take_physics_steps() {
        constexpr double kSlack = 1e-9;
        // Catching up on all of a long frame would make the next one longer still.
        physics_lag_ = std::min(physics_lag_ + times_.delta, std::max(kLongestCatchUp, physics_step_));
        int steps = 0;
        for (; physics_lag_ + kSlack >= physics_step_; physics_lag_ -= physics_step_) ++steps;
        return steps;
    }

    /// While this lasts, the delta is the length of a fixed step.
    [[nodiscard]] Scoped<double> enter_physics_step() { return {times_.delta, physics_step_}; }

    void end_frame() {
        times_.game_time = static_cast<double>(game_time_ += times_.delta);
        times_.frame += 1;
        times_.uptime = static_cast<double>(uptime_ += times_.raw_delta);
    }

private:
    static constexpr double kLongestCatchUp = 0.25;

    Times& times_;
    double physics_step_;
    double physics_lag_ = 0;
    long double uptime_ = 0, game_time_ = 0; // The spare bits keep a long sum of frames from drifting.
    double smooth_delta_ = 0;
    double scale_ = 1;
    bool is_stopped_; ///< Paused for good.
    bool paused_;
};

} // namespace tutti
