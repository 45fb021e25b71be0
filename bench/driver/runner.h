#pragma once

#include "contender/server_trial.h"
#include "contender/trial.h"

#include <set>

namespace tutti::bench {

struct Settings {
    int runs = 3;
    int warmup_frames = 120;
    int timed_frames = 240;
    int workers = 0;              ///< Wherever tutti runs in parallel.
    std::set<std::string> scenes; ///< Empty for all.
};

enum class Host { Baseline, Tutti, Plain };

/// One scene on one host.
struct Entry {
    Host host;
    Scene scene;
    int workers = 0;
};

/// The programs that take a ServerTrial, and check their own results.
enum class ServerHost { AngelScript, Tutti, Physics };

struct ServerEntry {
    ServerHost host;
    ServerTrial trial;
};

/// The runs of one entry.
struct Series {
    std::vector<Measurement> runs;

    double median(double Measurement::*quantity) const;
    double maximum(double Measurement::*quantity) const;
};

/// Runs contenders, and checks every run: it must have no faults, and reach the values of its scene's other runs.
class Runner {
public:
    explicit Runner(Settings settings) : settings_(std::move(settings)) {}

    const Settings& settings() const { return settings_; }
    bool wants(const std::string& scene) const { return settings_.scenes.empty() || settings_.scenes.contains(scene); }
    std::vector<Scene> wanted(std::vector<Scene> scenes) const;

    /// A series for each entry. The entries take turns, so that a busy spell of the machine falls on all alike.
    std::vector<Series> measure(const std::vector<Entry>& entries) { return measure(entries, settings_); }
    std::vector<Series> measure(const std::vector<Entry>& entries, const Settings& settings);
    /// The median of each figure, for each entry. They take turns too. Throws if a run finds its result wrong.
    std::vector<Figures> medians(const std::vector<ServerEntry>& entries);

    const std::set<std::string>& failures() const { return failures_; }
    int run_count() const { return run_count_; }
    /// Between the sums of any two runs that must agree, relative to the larger.
    double largest_difference() const { return largest_difference_; }

private:
    void check_faults(const Entry& entry, const Faults& faults);
    void check_values(const Entry& entry, const Checksums& sums, const Entry& other, const Checksums& other_sums);

    Settings settings_;
    std::set<std::string> failures_;
    int run_count_ = 0;
    double largest_difference_ = 0;
};

} // namespace tutti::bench
