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

std::string program_path(std::string_view name) { return fmt::format("{}/{}", TUTTI_BENCH_PROGRAMS, name); }

Measurement run(const Entry& entry, const Settings& settings) {
    const Trial trial{entry.scene, entry.workers, settings.warmup_frames, settings.timed_frames};
    try {
        return decode_measurement(output_of(program_path(host_of(entry).program), encode(trial)));
    } catch (const std::exception& error) {
        throw std::runtime_error(fmt::format("{} on {}: {}", name_of(entry.scene), describe(entry), error.what()));
    }
}

Figures run(const ServerEntry& entry) {
    constexpr const char* kPrograms[] = {"bench_angelscript", "bench_server", "bench_physics"};
    const char* program = kPrograms[static_cast<int>(entry.host)];
    const std::string trial = encode(entry.trial);
    try {
        return decode_figures(output_of(program_path(program), trial));
    } catch (const std::exception& error) {
        throw std::runtime_error(fmt::format("{}: {}", trial, error.what()));
    }
}

double relative_difference(double a, double b) {
    return a == b ? 0 : std::abs(a - b) / std::max(std::abs(a), std::abs(b));
}

/// `quantity` takes a number from a run.
template <class Run, class Quantity>
std::vector<double> sorted_values(const std::vector<Run>& runs, Quantity quantity) {
    std::vector<double> values(runs.size());
    std::ranges::transform(runs, values.begin(), quantity);
    std::sort(values.begin(), values.end());
    return values;
}

double middle_of(const std::vector<double>& sorted) {
    return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

Figures medians_of(const std::vector<Figures>& runs) {
    Figures medians = runs.front();
    for (auto& figure : medians)
        figure.second = middle_of(sorted_values(runs, [&](const Figures& run) { return run.at(figure.first); }));
    return medians;
}

} // namespace

double Series::median(double Measurement::*quantity) const { return middle_of(sorted_values(runs, quantity)); }
double Series::maximum(double Measurement::*quantity) const { return sorted_values(runs, quantity).back(); }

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

std::vector<Figures> Runner::medians(const std::vector<ServerEntry>& entries) {
    std::vector<std::vector<Figures>> runs(entries.size());
    for (int round = 0; round < settings_.runs; ++round) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            runs[i].push_back(run(entries[i]));
            ++run_count_;
        }
    }
    std::vector<Figures> results(entries.size());
    std::ranges::transform(runs, results.begin(), medians_of);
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
