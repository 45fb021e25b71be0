// What tutti and bare Jolt are both given: balls on a grid without gravity, each pushed round a circle of its own.
// bench/workloads/physics has the same in Lua.
#pragma once

#include "contender/meters.h"
#include "contender/server_trial.h"
#include "contender/trial.h"

#include <algorithm>
#include <vector>

#include <glm/ext/vector_float3.hpp>

namespace tutti::bench {

inline constexpr int kRow = 100;
inline constexpr float kGap = 3;
inline constexpr int kRaysAFrame = 10'000;

inline glm::vec3 place_of(int index) { return glm::vec3(index % kRow, index / kRow, 0) * kGap; }

/// Warms up, and gives the median time of a frame.
template <class Frame>
double time_frames(const Frame& frame) {
    for (int warmup = 0; warmup < 60; ++warmup) frame();
    std::vector<double> times(180);
    for (double& time : times) time = seconds_of(frame);
    std::ranges::sort(times);
    return times[times.size() / 2];
}

// Each gives the "time" of a frame, and a "sum" that the other must reach too.
Figures push_on_jolt(const ServerTrial& trial);
Figures cast_on_jolt(const ServerTrial& trial);

} // namespace tutti::bench
