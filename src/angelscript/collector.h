#pragma once

#include "library/library.h"
#include "server/worker.h"

namespace tutti::as {

/// Decides when AngelScript's garbage collector runs.
///
/// Objects that nothing refers to are freed while other workers go on. Looking for cycles reads the members of live
/// objects, so the workers pause for that, and it is done only when the number of objects has doubled.
class Collector {
public:
    explicit Collector(asIScriptEngine& engine);

    void collect_if_due(Worker& worker, bool is_idle);
    /// Until nothing is left, or a pass frees nothing. No other worker runs.
    void collect_all();
    void report_survivors(Reporter& reporter) const;

private:
    static constexpr asUINT kFewObjects = 1024;
    static constexpr Timespan kLeastPatience = std::chrono::microseconds(200);

    asUINT population() const;
    asUINT destroyed() const;
    void sweep();
    void collect_fully();
    void find_cycles(Worker& worker, bool is_needed);

    asIScriptEngine& engine_;
    asITypeInfo& net_type_;
    std::atomic<asUINT> sweep_at_{kFewObjects};
    std::mutex collecting_;
    asUINT find_cycles_at_ = kFewObjects;
    Instant next_idle_sweep_;
    Timespan patience_ = kLeastPatience;
};

} // namespace tutti::as
