#include "angelscript/collector.h"

#include "angelscript/garbage_net.h"
#include "angelscript/script_fiber.h"
#include "dialect/dialect.h"

#include <map>

#include <fmt/format.h>

namespace tutti::as {
namespace {

/// An idle worker spends at most this share of the time on sweeps that are not needed yet.
constexpr int kIdleShare = 50;
constexpr Timespan kMostPatience = std::chrono::seconds(1);
/// A pass frees what nothing refers to, which may leave more for the next.
constexpr int kMostPasses = 8;

} // namespace

Collector::Collector(asIScriptEngine& engine) : engine_(engine), net_type_(declare_garbage_net(engine)) {}

asUINT Collector::destroyed() const {
    asUINT count = 0;
    engine_.GetGCStatistics(nullptr, &count);
    return count;
}

void Collector::sweep() {
    for (int pass = 0; pass < kMostPasses; ++pass) {
        const asUINT before = destroyed();
        engine_.GarbageCollect(asGC_ONE_STEP | asGC_DESTROY_GARBAGE, population() + 1);
        if (destroyed() == before) return;
    }
}

void Collector::collect_fully() {
    // What is not in a cycle should go first, so that its destructors find their members whole.
    sweep();
    cast_garbage_net(net_type_);
    engine_.GarbageCollect(asGC_FULL_CYCLE);
}

asUINT Collector::population() const {
    asUINT count = 0;
    engine_.GetGCStatistics(&count);
    return count;
}

void Collector::collect_if_due(Worker& worker, bool is_idle) {
    const bool is_needed = population() >= sweep_at_.load(std::memory_order_relaxed);
    if (!is_needed && (!is_idle || population() == 0)) return;
    const std::unique_lock lock(collecting_, std::try_to_lock);
    const Instant start = current_time();
    if (!lock || (!is_needed && start < next_idle_sweep_)) return;

    clean_up_after_thread();
    const Entry entry(worker, false);
    sweep();
    const asUINT left = population();
    if (left >= find_cycles_at_ || (is_idle && left > 0 && left < kFewObjects))
        find_cycles(worker, left >= find_cycles_at_);
    sweep_at_.store(population() + population() / 2 + kFewObjects, std::memory_order_relaxed);
    next_idle_sweep_ = start + kIdleShare * (current_time() - start);
}

void Collector::find_cycles(Worker& worker, bool is_needed) {
    const auto collect = [this] { collect_fully(); };
    if (worker.instance.scheduler.run_alone(is_needed ? patience_ : kLeastPatience, collect)) {
        find_cycles_at_ = 2 * population() + kFewObjects;
        patience_ = kLeastPatience;
    } else if (is_needed) {
        patience_ = std::min(4 * patience_, kMostPatience);
    }
}

void Collector::collect_all() {
    for (bool has_freed = true; has_freed && population() > 0;) {
        const asUINT before = destroyed();
        collect_fully();
        has_freed = destroyed() - before > 1; // The net is one.
    }
}

void Collector::report_survivors(Reporter& reporter) const {
    std::map<std::string, int> survivors;
    asITypeInfo* type = nullptr;
    for (asUINT index = 0; engine_.GetObjectInGC(index, nullptr, nullptr, &type) >= 0; ++index)
        ++survivors[in_user_terms(type->GetName())];
    for (const auto& [name, count] : survivors)
        reporter.print(fmt::format("gc survivor: {} x{}", name, count), Severity::Warning);
}

} // namespace tutti::as
