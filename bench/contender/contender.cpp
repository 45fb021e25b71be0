#include "contender/contender.h"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <numeric>

namespace tutti::bench {
namespace {

template <class Work>
double seconds_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// getrusage would include what the parent held when it started this process.
double peak_resident_bytes() {
    std::ifstream status("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; status >> word;)
        if (word == "VmHWM:" && status >> kibibytes) return kibibytes * 1024;
    throw std::runtime_error("cannot read this process's peak memory");
}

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
    try {
        if (argc != 2) throw std::runtime_error("this program is started by tutti_bench; try ./dev bench");
        std::cout << encode(measure(decode_trial(argv[1]), load)) << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << argv[0] << ": " << error.what() << '\n';
        return 1;
    }
}

} // namespace tutti::bench
