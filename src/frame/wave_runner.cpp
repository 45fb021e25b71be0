#include "frame/wave_runner.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

void run_hooks(const TypeInfo& level, Phase phase, Node* node) {
    if (level.base) run_hooks(*level.base, phase, node);
    if (const Hook& hook = level.hooks[static_cast<std::size_t>(phase)]; hook.invoke) hook.invoke(node);
}

} // namespace

void WaveRunner::run(Wave& wave) {
    const auto running = enter();
    Progress serial;
    jobs_.clear();
    for (const Wave::Job& job : wave.jobs())
        (job.id == kSerialJob ? serial : jobs_.emplace_back()).batches = job.batches;
    if (profile && !wave.jobs().empty()) profile->begin_wave();

    // The first round of a wave that has just met a much-read node is no guide to the second.
    for (int round = 1; !jobs_.empty() && (run_round(wave) || round == 1); ++round) {
    }
    for (Progress& job : jobs_) run_alone(job, false);
    run_alone(serial, true);
}

bool WaveRunner::run_round(Wave& wave) {
    const Batch& sample = *jobs_.front().batches.front();
    const bool is_shared = jobs_.size() > 1 && (wave.round_seconds < 0 || wave.round_seconds >= smallest_shared_);
    if (profile) profile->begin_round();
    const double start = now();
    parts_.roster.in_round = true;
    if (is_shared) {
        parts_.pool.for_each(jobs_.size(), [&](std::size_t index) {
            const double job_start = now();
            advance(jobs_[index]);
            jobs_[index].seconds = now() - job_start;
        });
    } else {
        for (Progress& job : jobs_) advance(job);
    }
    parts_.roster.in_round = false;
    const double elapsed = now() - start;

    std::size_t calls = 0;
    double seconds = 0;
    double longest = 0;
    for (const Progress& job : jobs_) {
        calls += job.calls;
        seconds += is_shared ? job.seconds : 0;
        longest = std::max(longest, is_shared ? job.seconds : 0);
    }
    // Timing decides only who runs the jobs, never what they do.
    const double work = is_shared ? seconds : elapsed;
    wave.round_seconds = wave.round_seconds < 0 ? work : (3 * wave.round_seconds + work) / 4;
    stats_.parallel_calls += calls;
    stats_.parallel_seconds += seconds;
    stats_.longest_job_seconds += longest;
    shared_seconds_ += is_shared ? elapsed : 0;

    merge_queues_();
    const double resumed = profile_time();
    const std::size_t suspended = parts_.arbiter.finish_all();
    if (profile && suspended > 0) profile->add(FrameProfile::Part::Resumed, sample, suspended, false, resumed);
    stats_.suspensions += suspended;
    std::erase_if(jobs_, [](const Progress& job) { return job.batches.empty(); });
    if (suspended > 0)
        parts_.learner.apply_between_rounds(sample.kind == Calls::Kind::Phase ? std::optional(sample.phase)
                                                                              : std::nullopt);
    return calls >= suspended * kLeastCallsPerSuspension;
}

void WaveRunner::advance(Progress& progress) {
    const Scoped lane_of_thread(Roster::running_lane, progress.batches.front()->key.lane);
    progress.calls = 0;
    while (!progress.batches.empty()) {
        const Batch& batch = *progress.batches.front();
        Lane& lane = parts_.roster.lanes()[batch.key.lane];
        const double start = profile_time();
        const std::optional<std::size_t> suspended = run_calls(batch, batch.calls(), progress.entry);
        if (suspended) parts_.arbiter.hold(lane, batch, *suspended);
        lane.state.stamp_base = static_cast<std::int32_t>(batch.size() + lane.state.stamp_base);

        const std::size_t reached = suspended ? *suspended + 1 : batch.size();
        const std::size_t calls = reached - std::exchange(progress.entry, reached);
        if (profile) profile->add(FrameProfile::Part::Parallel, batch, calls, suspended.has_value(), start);
        progress.calls += calls;
        if (reached == batch.size()) progress = {progress.batches.subspan(1), 0, progress.calls};
        if (suspended) return;
    }
}

void WaveRunner::run_alone(Progress& progress, bool is_serial) {
    for (const Batch* batch : progress.batches) {
        Lane& lane = parts_.roster.lanes()[batch->key.lane];
        const Scoped caller(parts_.arbiter.caller, Arbiter::Caller{&lane, batch, 0, is_serial});
        const std::size_t calls = batch->size() - progress.entry;
        const double start = profile_time();
        stats_.serial_calls += calls;
        run_calls(*batch, batch->calls(), std::exchange(progress.entry, 0));
        if (profile) profile->add(FrameProfile::Part::Serial, *batch, calls, false, start);
        lane.state.stamp_base = static_cast<std::int32_t>(batch->size() + lane.state.stamp_base);
    }
}

void WaveRunner::run_one(const Batch& pattern, std::uint32_t entry, Slot node) {
    const auto running = enter();
    const Scoped caller(parts_.arbiter.caller, Arbiter::Caller{});
    const Scoped cursor(parts_.roster.lanes()[pattern.key.lane].state.cursor, 0);
    const std::array<std::uint32_t, 2> entries{entry, 0};
    const double start = profile_time();
    run_calls(pattern, {pattern.kind, pattern.phase, pattern.script, entries, {&node, 1}}, 0);
    if (profile && depth_ == 1) profile->add_lone(pattern, start);
}

std::optional<std::size_t> WaveRunner::run_calls(const Batch& batch, const Calls& calls, std::size_t first) {
    Lane& lane = parts_.roster.lanes()[batch.key.lane];
    if (batch.type) return run_native(*batch.type, calls, first, lane), std::nullopt;
    if (!lane.scripts) lane.scripts = parts_.language.make_lane(lane);
    return lane.scripts->run(calls, first);
}

void WaveRunner::run_native(const TypeInfo& type, const Calls& calls, std::size_t first, Lane& lane) {
    for (std::size_t index = first; index < calls.entries.size(); ++index) {
        const Slot slot = calls.entries[index];
        if (!slot) continue;
        lane.state.cursor = static_cast<std::int32_t>(index);
        parts_.journal.attempt([&] { run_hooks(type, calls.phase, parts_.tree[slot].object); },
                               [&] {
                                   return LogLine{.node = parts_.tree.path(slot),
                                                  .file = fmt::format("{}::{}", type.name, name_of(calls.phase))};
                               });
    }
}

} // namespace tutti
