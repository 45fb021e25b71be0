#pragma once

#include "frame/hot_state.h"

namespace tutti {

/// Keeps a world's time. What is set takes effect when the next frame begins.
class Clock {
public:
    Clock(Times& times, double first_delta) : times_(times) { begin_frame(first_delta); }

    void set_scale(double scale) { scale_ = scale; }
    void set_paused(bool paused) { paused_ = paused; }

    void begin_frame(double seconds) {
        constexpr double kSmoothing = 0.1;
        smooth_delta_ = times_.frame == 0 ? seconds : smooth_delta_ + (seconds - smooth_delta_) * kSmoothing;
        times_.raw_delta = seconds;
        times_.delta = paused_ ? 0 : seconds * scale_;
        times_.fps = smooth_delta_ > 0 ? 1 / smooth_delta_ : 0;
        times_.scale = scale_;
        times_.paused = paused_;
    }

    void end_frame() {
        times_.frame += 1;
        times_.uptime = static_cast<double>(uptime_ += times_.raw_delta);
    }

private:
    Times& times_;
    long double uptime_ = 0; // The spare bits keep a long sum of frames from drifting.
    double smooth_delta_ = 0;
    double scale_ = 1;
    bool paused_ = false;
};

} // namespace tutti
