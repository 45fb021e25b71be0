#include "contender/trial.h"

#include <nlohmann/json.hpp>

namespace tutti::bench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Part, name, script)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Group, name, count, script, parts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scene, project, file, groups)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, scene, workers, warmup_frames, timed_frames)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Checksum, position, rotation, variables)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Faults, script_errors, trace_flushes, blacklistings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, load_time, mean_frame, median_frame, worst_frame, peak_bytes, checksums,
                                   faults, counters)

std::string encode(const Trial& trial) { return nlohmann::json(trial).dump(); }
std::string encode(const Measurement& measurement) { return nlohmann::json(measurement).dump(); }
Trial decode_trial(const std::string& text) { return nlohmann::json::parse(text).get<Trial>(); }
Measurement decode_measurement(const std::string& text) { return nlohmann::json::parse(text).get<Measurement>(); }

} // namespace tutti::bench
