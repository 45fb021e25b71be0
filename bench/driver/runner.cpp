#include "driver/runner.h"

#include "driver/child_process.h"
#include "driver/scene.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace tutti::bench {
namespace {

// Room for float rounding, which hosts need not do at the same steps.
constexpr double kTolerance = 1e-6;

struct HostInfo {
    const char* name;
    const char* program;
};

// In the order of Host.
constexpr HostInfo kHosts[] = {{"the baseline", "bench_baseline"}, {"tutti", "bench_runtime"}, {"C++", "bench_plain"}};

constexpr std::pair<const char*, double Checksum::*> kSums[] = {
    {"position", &Checksum::position}, {"rotation", &Checksum::rotation}, {"variables", &Checksum::variables}};

const HostInfo& host_of(const Entry& entry) { return kHosts[static_cast<int>(entry.host)]; }

std::string describe(const Entry& entry) {
    return entry.workers ? fmt::format("{} with {} workers", host_of(entry).name, entry.workers) : host_of(entry).name;
}

Measurement run(const Entry& entry, const Settings& settings) {
    const Trial trial{entry.scene, entry.workers, settings.warmup_frames, settings.timed_frames};
    const std::string program = fmt::format("{}/{}", TUTTI_BENCH_PROGRAMS, host_of(entry).program);
    try {
        return decode_measurement(output_of(program, encode(trial)));
    } catch (const std::exception& error) {
        throw std::runtime_error(fmt::format("{} on {}: {}", name_of(entry.scene), describe(entry), error.what()));
    }
}

double relative_difference(double a, double b) {
    return a == b ? 0 : std::abs(a - b) / std::max(std::abs(a), std::abs(b));
}

std::vector<double> sorted_values(const Series& series, double Measurement::*quantity) {
    std::vector<double> values;
    for (const Measurement& run : series.runs) values.push_back(run.*quantity);
    std::sort(values.begin(), values.end());
    return values;
}

} // namespace

double Series::median(double Measurement::*quantity) const {
    const std::vector<double> values = sorted_values(*this, quantity);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double Series::maximum(double Measurement::*quantity) const { return sorted_values(*this, quantity).back(); }

std::vector<Scene> Runner::wanted(std::vector<Scene> scenes) const {
    std::erase_if(scenes, [&](const Scene& scene) { return !wants(name_of(scene)); });
    return scenes;
}

std::vector<Series> Runner::measure(const std::vector<Entry>& entries, const Settings& settings) {
    std::vector<Series> results(entries.size());
    std::map<std::string, std::size_t> first_of_scene;
    for (int round = 0; round < settings.runs; ++round) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const Measurement& measurement = results[i].runs.emplace_back(run(entries[i], settings));
            const std::size_t first = first_of_scene.try_emplace(entries[i].scene.file, i).first->second;
            check_faults(entries[i], measurement.faults);
            check_values(entries[i], measurement.checksums, entries[first], results[first].runs[0].checksums);
            ++run_count_;
        }
    }
    return results;
}

void Runner::check_faults(const Entry& entry, const Faults& faults) {
    if (!faults.script_errors && !faults.trace_flushes && !faults.blacklistings) return;
    failures_.insert(fmt::format("{} on {}: {} script errors, {} trace flushes, {} blacklistings", name_of(entry.scene),
                                 describe(entry), faults.script_errors, faults.trace_flushes, faults.blacklistings));
}

void Runner::check_values(const Entry& entry, const Checksums& sums, const Entry& other, const Checksums& other_sums) {
    for (const Group& group : entry.scene.groups) {
        for (const auto& [name, sum] : kSums) {
            const double value = sums.at(group.name).*sum;
            const double other_value = other_sums.at(group.name).*sum;
            const double difference = relative_difference(value, other_value);
            largest_difference_ = std::max(largest_difference_, difference);
            if (difference <= kTolerance) continue;
            failures_.insert(fmt::format("{}: the sum of {} of {} is {:.6f} on {}, but {:.6f} on {}",
                                         name_of(entry.scene), name, group.name, value, describe(entry), other_value,
                                         describe(other)));
        }
    }
}

} // namespace tutti::bench
