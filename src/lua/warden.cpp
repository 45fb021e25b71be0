#include "lua/warden.h"

#include "frame/runaway.h"
#include "lua/lua_lane.h"
#include "lua/stack_trace.h"

#include <ctime>

#include <fmt/format.h>
#include <lua.hpp>

namespace tutti::lua {
namespace {

/// A script that loops over short calls of another node is the one to stop, wherever its time runs out. So the
/// innermost has until this share of the limit to return, which stops its caller instead.
constexpr double kGrace = 1.0625;
/// A script that is stopped on this many nodes is switched off on all, or each might hold up the frame in turn.
constexpr int kStopsForAllNodes = 3;
constexpr int kMostStrikes = 3;
/// C++ copies what it is handed, and may keep it until the wave ends.
constexpr std::size_t kMostMibSent = 256;

} // namespace

void Stopwatch::lap(double longest) {
    timespec clock{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &clock);
    const double now = static_cast<double>(clock.tv_sec) + static_cast<double>(clock.tv_nsec) * 1e-9;
    seconds_ += std::min(now - last_.value_or(now), longest);
    last_ = now;
}

Warden::Visit::Visit(Warden& warden, bool is_apart)
    : warden_(warden), outer_(std::exchange(warden.visit_, this)), shared_(warden.lane_.backend.waiting_account) {
    if (shared_ && (is_apart || warden.lane_.role == LuaLane::Role::Probe))
        std::exchange(shared_, nullptr)->time.pause();
}

Warden::Wait::Wait(Warden& warden)
    : warden_(warden), account_(warden.account()), lent_(warden.lane_.backend.waiting_account, &account_),
      may_refuse_(warden.lane_.heap.may_refuse, false), beats_(warden.lane_.backend.watchdog.beats()) {}

void Warden::Wait::end() const {
    // The calls that were made meanwhile have reset the lane's age.
    if (warden_.lane_.backend.watchdog.beats() != beats_) account_.time.lap(warden_.limit_seconds_ / 2);
    if (account_.stop || warden_.is_overdue(account_)) throw Runaway(warden_.describe_overdue());
}

Warden::Warden(LuaLane& lane) : lane_(lane), limit_seconds_(lane.simulation.project.settings.entry_seconds) {
    lane.backend.watchdog.watch(lane.age[0]);
}

Warden::~Warden() { lane_.backend.watchdog.forget(lane_.age[0]); }

Account& Warden::account() {
    if (visit_->shared_) return *visit_->shared_;
    if (const std::int32_t cursor = lane_.lane.state.cursor; std::exchange(visit_->cursor_, cursor) != cursor)
        visit_->own_ = {};
    return visit_->own_;
}

bool Warden::is_overdue(const Account& account, double share) const {
    return account.time.seconds() > share * limit_seconds_;
}

std::string Warden::describe_overdue() const {
    return fmt::format("the call ran for more than {} s (limits.entry_seconds)", limit_seconds_);
}

std::string Warden::attend(lua_State* thread, bool has_returned) {
    Account& call = account();
    if (call.stop) return call.stop->error.what();
    call.time.lap(limit_seconds_ / 2);

    std::string complaint;
    if (lane_.heap.is_alarmed()) {
        complaint = weigh(thread, lane_.lane.state.running);
        call.time.pause(); // The garbage may be anyone's.
        call.time.lap(0);
    }
    set_age(lane_.age[0], is_overdue(call) ? AgeOverdue : AgeSeen);
    if (!complaint.empty() && strikes_ >= kMostStrikes) stop(thread, complaint);
    if (is_overdue(call, has_returned ? 1 : kGrace)) stop(thread, complaint = describe_overdue());
    return complaint;
}

void Warden::check_time() {
    if (age_of(lane_.age[0]) != AgeDue) return;
    Account& call = account();
    call.time.lap(limit_seconds_ / 2);
    if (is_overdue(call, kGrace)) throw Runaway(describe_overdue());
    set_age(lane_.age[0], is_overdue(call) ? AgeOverdue : AgeSeen);
}

bool Warden::admits_sending(std::size_t bytes) { return (account().bytes_sent += bytes) <= kMostMibSent << 20U; }

std::string Warden::describe_sending() {
    return fmt::format("the call handed the engine more than {} MiB of strings and tables", kMostMibSent);
}

void Warden::stop(lua_State* thread, const std::string& reason) {
    set_age(lane_.age[0], AgeDue);
    Account& call = account();
    if (call.stop) return;
    const StackTrace trace = trace_error(thread, "stopped: " + reason, lane_.backend.code);
    call.stop = std::make_unique<Stop>(Stop{{trace.message, trace.message, trace.file, trace.line, trace.frames},
                                            thread,
                                            &lane_,
                                            static_cast<InstanceId>(lane_.lane.state.running)});
}

Slot Warden::settle(ScriptError& error, InstanceId fallback) {
    const std::unique_ptr<Stop> stop = std::exchange(account(), {}).stop;
    LuaLane& lane = stop->instance ? *stop->lane : lane_;
    const InstanceId instance = stop->instance ? stop->instance : fallback;
    if (!instance) return 0;
    const std::string message = error.what() + lane.warden.switch_off(instance);
    error = {message, message, error.file, error.line, error.stack};
    return lane.lane.instances[instance].node;
}

std::string Warden::switch_off(InstanceId instance) {
    const std::uint32_t script = lane_.lane.instances[instance].script;
    lane_.switch_off(script, instance);
    const bool is_for_all = ++*lane_.backend.scripts[script].stops >= kStopsForAllNodes;
    if (is_for_all) ++lane_.backend.scripts_switched_off;
    return fmt::format("; {} is switched off on {} until it is reloaded", lane_.simulation.scripts[script].path,
                       is_for_all ? "every node" : "this node");
}

void Warden::heed_stops() {
    const std::size_t stops = lane_.backend.scripts_switched_off;
    if (std::exchange(stops_heeded_, stops) == stops) return;
    for (std::uint32_t script = 0; script < lane_.backend.scripts.size(); ++script)
        if (*lane_.backend.scripts[script].stops >= kStopsForAllNodes) lane_.switch_off(script, 0);
}

std::string Warden::weigh(lua_State* thread, InstanceId running) {
    Heap& heap = lane_.heap;
    const std::size_t slack = heap.limit / 16;
    // Each collection only halves the buffer in which LuaJIT has built its longest string.
    for (std::size_t before = SIZE_MAX;
         heap.bytes() + slack < before && (before == SIZE_MAX || heap.bytes() > heap.limit);) {
        before = heap.bytes();
        lua_gc(thread, LUA_GCCOLLECT, 0);
    }
    heap.alarm_at = std::max(heap.limit, heap.bytes() + 2 * slack);
    if (heap.bytes() <= heap.limit) tolerated_bytes_ = heap.limit, strikes_ = 0;
    if (heap.bytes() <= tolerated_bytes_) return {};

    tolerated_bytes_ = heap.bytes() + slack;
    heap.alarm_at = 0; // The error may well free it all.
    const std::uint32_t script = lane_.lane.instances[running].script;
    strikes_ = std::exchange(hoarder_, script) == script ? strikes_ + 1 : 1;
    return fmt::format("not enough memory: the scripts of this lane hold more than {} MiB (limits.lane_memory_mib)",
                       heap.limit >> 20U);
}

void Warden::review_memory(lua_State* main, InstanceId last) {
    std::string complaint = weigh(main, last);
    if (complaint.empty() || !last) return;
    if (strikes_ >= kMostStrikes) complaint = "stopped: " + complaint + switch_off(last);
    const Instance& instance = lane_.lane.instances[last];
    Simulation& world = lane_.simulation;
    world.journal.write_fault(
        {Severity::Error, "Lua", world.tree.path(instance.node), complaint, world.scripts[instance.script].path});
    weigh(main, last);
}

} // namespace tutti::lua
