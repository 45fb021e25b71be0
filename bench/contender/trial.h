// What the driver asks of a contender's process, and what it gets back.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace tutti::bench {

inline constexpr double kDelta = 1.0 / 60;

/// A scripted child of each node of a group, such as a turret's gun. It is neither counted nor summed.
struct Part {
    std::string name;
    std::string script;
};

/// The nodes `name_1` to `name_<count>`, children of the root that all have one script.
struct Group {
    std::string name;
    int count = 0;
    std::string script;
    std::vector<Part> parts;
};

struct Scene {
    std::string project;
    std::string file;
    /// The file's contents, for the contenders that cannot read it. They add a still node, "player".
    std::vector<Group> groups;
};

struct Trial {
    Scene scene;
    int workers = 0;
    int warmup_frames = 0;
    int timed_frames = 0;
};

/// The state of a group, as sums that any two contenders must agree on.
struct Checksum {
    double position = 0; ///< Of the components' magnitudes, like the next.
    double rotation = 0;
    double variables = 0; ///< Of the exported numbers that are in no group.
};

using Checksums = std::map<std::string, Checksum>;

/// What makes a run on tutti worthless, however fast it was.
struct Faults {
    std::uint64_t script_errors = 0;
    std::uint64_t trace_flushes = 0;
    std::uint64_t blacklistings = 0;
};

/// Times are in seconds.
struct Measurement {
    double load_time = 0;
    double mean_frame = 0;
    double median_frame = 0;
    double worst_frame = 0;
    double peak_bytes = 0;
    Checksums checksums;
    Faults faults;
    /// How much each of the contender's own counters grew during the timed frames.
    std::map<std::string, double> counters;
};

std::string encode(const Trial& trial);
std::string encode(const Measurement& measurement);
Trial decode_trial(const std::string& text);
Measurement decode_measurement(const std::string& text);

} // namespace tutti::bench
