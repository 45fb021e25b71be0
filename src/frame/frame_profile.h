#pragma once

#include "frame/wave.h"

#include <chrono>

namespace tutti {

/// Where the time of one frame went.
class FrameProfile {
public:
    enum class Part : std::uint8_t { Parallel, Resumed, Serial };

    /// Calls that were made in one go. Times are in seconds from the frame's start.
    struct Span {
        Part part = Part::Parallel;
        std::uint32_t wave = 0, round = 0;
        LaneId lane = 0;
        std::string_view phase;
        std::string name; ///< Of the script or type.
        std::size_t calls = 0;
        bool waited = false; ///< Its last call was suspended.
        double start = 0, end = 0;
    };

    explicit FrameProfile(std::size_t lanes) : lanes_(lanes) {}

    double now() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }
    void begin_wave() { ++waves_, round_ = 0, lone_phase_ = {}; }
    void begin_round() { ++round_; }
    /// Notes calls that have just ended. In a round, only for the running lane.
    void add(Part part, const Batch& batch, std::size_t calls, bool waited, double start);
    /// The same for a call outside any wave. Those of one phase in a row are shown as a wave.
    void add_lone(const Batch& pattern, double start);

    /// In order of their start.
    std::vector<Span> spans() const;

private:
    struct alignas(kCacheLine) LaneSpans {
        std::vector<Span> spans;
    };

    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::vector<LaneSpans> lanes_;
    std::uint32_t waves_ = 0, round_ = 0;
    std::string_view lone_phase_;
};

} // namespace tutti
