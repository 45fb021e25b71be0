#include "contender/contender.h"

#include "contender/meters.h"
#include "contender/reply.h"

#include <algorithm>
#include <numeric>

namespace tutti::bench {
namespace {

Measurement measure(const Trial& trial, Loader load) {
    Measurement result;
    std::unique_ptr<Contender> contender;
    result.load_time = seconds_of([&] { contender = load(trial); });
    for (int frame = 0; frame < trial.warmup_frames; ++frame) contender->step();

    std::vector<double> frames(trial.timed_frames);
    const auto counters_before = contender->counters();
    for (double& frame : frames) frame = seconds_of([&] { contender->step(); });
    result.counters = contender->counters();
    for (auto& [name, total] : result.counters) total -= counters_before.at(name);
    result.peak_bytes = peak_resident_bytes();

    std::sort(frames.begin(), frames.end());
    result.mean_frame = std::reduce(frames.begin(), frames.end()) / trial.timed_frames;
    result.median_frame = frames.at(frames.size() / 2);
    result.worst_frame = frames.back();
    result.faults = contender->faults();
    result.checksums = contender->checksums();
    return result;
}

} // namespace

void add_transform(Checksum& sum, const glm::vec3& position, const glm::quat& rotation) {
    for (int i = 0; i < 3; ++i) sum.position += std::abs(position[i]);
    for (int i = 0; i < 4; ++i) sum.rotation += std::abs(rotation[i]);
}

int run_trial(int argc, char** argv, Loader load) {
    return reply(argc, argv, [&](const std::string& request) { return encode(measure(decode_trial(request), load)); });
}

} // namespace tutti::bench
