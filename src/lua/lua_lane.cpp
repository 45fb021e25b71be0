#include "lua/lua_lane.h"

#include "core/check.h"
#include "frame/runaway.h"
#include "lua/boot.h"
#include "lua/stack_trace.h"

#include <lua.hpp>

namespace tutti::lua {
namespace {

/// Puts back what a nested call changes of the call that it interrupts.
class Nesting {
public:
    Nesting(LaneState& state, std::int32_t running, std::int32_t careful)
        : running_(state.running, running), careful_(state.careful, careful) {}

private:
    Scoped<std::int32_t> running_, careful_;
};

void add_callers(ScriptError& error, const StackTrace& callers) {
    error.stack += (error.stack.empty() || callers.frames.empty() ? "" : "\n") + callers.frames;
    if (error.file.empty()) error.file = callers.file, error.line = callers.line;
}

/// The others must work however full the heap is.
bool runs_scripts(Operation operation) {
    return operation != Operation::GetPaths && operation != Operation::ListViewed && operation != Operation::KeepLent;
}

} // namespace

LuaLane::LuaLane(Backend& backend, Lane& lane, Role role)
    : Port{}, backend(backend), simulation(backend.simulation), lane(lane), role(role),
      heap(static_cast<std::size_t>(simulation.project.settings.lane_memory_mib) << 20U, age[0]), warden(*this),
      wire(*this, simulation.tree), main_(lua_newstate(Heap::reallocate, &heap)) {
    direct_cells = direct.data();
    const Warden::Visit visit(warden, true);
    boot(main_, *this);
}

LuaLane::~LuaLane() { lua_close(main_); }

LuaLane::Thread LuaLane::begin(Fixture function, std::initializer_list<double> arguments) {
    if (idle_.empty()) {
        lua_State* state = lua_newthread(main_);
        idle_.push_back({state, luaL_ref(main_, LUA_REGISTRYINDEX)});
    }
    const Thread thread = idle_.back();
    idle_.pop_back();
    lua_pushvalue(main_, function);
    lua_xmove(main_, thread.state, 1);
    for (const double argument : arguments) lua_pushnumber(thread.state, argument);
    return thread;
}

int LuaLane::resume(Thread thread, int argument_count, bool runs_scripts) {
    const Scoped refusing(heap.may_refuse, runs_scripts);
    const int status = lua_resume(thread.state, argument_count);
    if (status == 0 || status == LUA_YIELD) lua_settop(thread.state, 0);
    if (status == 0) idle_.push_back(thread);
    if (status != 0 && status != LUA_YIELD) failed_.push_back(thread.anchor);
    return status;
}

std::optional<std::size_t> LuaLane::run(const Calls& calls, std::size_t first) {
    const Nesting nesting(lane.state, 0, 0);
    const Scoped batch(entries, calls.entries.data());
    const auto number = [](auto whole) { return static_cast<double>(static_cast<std::size_t>(whole)); };
    while (first + 1 < calls.entries.size()) {
        const Warden::Visit visit(warden, false);
        warden.heed_stops();
        lane.state.cursor = static_cast<std::int32_t>(first);
        const Thread thread =
            begin(RunFunction, {number(calls.kind), number(calls.phase), number(calls.script ? calls.script->index : 0),
                                number(first), number(calls.entries.size() - 1)});
        const int status = resume(thread, 5);
        if (status == 0 && !heap.is_alarmed()) break;

        // A node that has disabled itself has left a hole.
        const auto entry = static_cast<std::size_t>(lane.state.cursor);
        const InstanceId instance = calls.entries[entry] ? calls.entries[entry] : lane.state.running;
        const Slot node = calls.script ? lane.instances[instance].node : calls.nodes[entry];
        if (status == LUA_YIELD) {
            suspension_ = {thread, node, lane.state.running, lane.state.careful};
            return entry;
        }
        if (status != 0) log_error(thread.state, node);
        if (heap.is_alarmed()) warden.review_memory(main_, blamed_on(node));
        if (status == 0) break;
        first = entry + 1;
    }
    return std::nullopt;
}

void LuaLane::finish_suspended() {
    const Suspension suspension = std::exchange(suspension_, {});
    const Nesting nesting(lane.state, suspension.running, suspension.careful);
    const Scoped cursor(lane.state.cursor, -1); // Tells the batch's loop not to go on to the next entry.
    const Warden::Visit visit(warden, true);
    const int status = resume(suspension.thread, 0);
    TUTTI_ASSERT(status != LUA_YIELD, "a call that has the world to itself is never suspended");
    if (status != 0) log_error(suspension.thread.state, suspension.node);
}

ScriptError LuaLane::take_error(lua_State* thread) {
    drop_pushed();
    const std::vector<int> anchors = std::exchange(failed_, {});
    bool is_described = false;
    if (!warden.stopping()) { // It may be yet, in the error's `__tostring`.
        const Thread describer = begin(DescribeFunction, {});
        lua_xmove(thread, describer.state, 1);
        is_described = resume(describer, 1) == 0;
    }
    Values described = is_described ? std::move(wire.pushed) : Values{"an error that cannot be shown", Value()};
    drop_pushed();
    StackTrace trace = trace_error(thread, described[0].as<std::string>(), backend.code);
    for (const int anchor : anchors) luaL_unref(main_, LUA_REGISTRYINDEX, anchor);

    std::optional<ScriptError> origin = std::exchange(passing_error, std::nullopt);
    if (Stop* stop = warden.stopping()) {
        resume(begin(AbandonFunction, {}), 0, false);
        if (std::exchange(stop->thread, thread) != thread) add_callers(stop->error, trace);
        return stop->error;
    }
    if (!origin || origin->raised != described[1])
        return {trace.message, std::move(described[1]), trace.file, trace.line, trace.frames};
    add_callers(*origin, trace);
    return std::move(*origin);
}

InstanceId LuaLane::blamed_on(Slot node) const {
    return lane.state.running ? lane.state.running : simulation.roster.gate(node).instance;
}

void LuaLane::log_error(lua_State* thread, Slot node) {
    const InstanceId blamed = blamed_on(node);
    ScriptError failure = take_error(thread);
    if (const Slot stopped = warden.stopping() ? warden.settle(failure, blamed) : 0) node = stopped;
    log(failure, node, blamed);
}

void LuaLane::log_task_error(lua_State* thread) {
    const ScriptError failure = take_error(thread);
    // A stop goes on to whoever started the task.
    if (!warden.stopping()) log(failure, lane.running_node(), lane.state.running);
}

void LuaLane::log(const ScriptError& failure, Slot node, InstanceId blamed) {
    const bool has_no_place = failure.file.empty() && blamed != 0;
    simulation.journal.write_fault(
        {Severity::Error, "Lua", simulation.tree.path(node), failure.what(),
         has_no_place ? simulation.scripts[lane.instances[blamed].script].path : failure.file, failure.line,
         failure.stack});
}

Values LuaLane::perform(Operation operation, std::span<const Value> arguments) {
    TUTTI_ASSERT(!simulation.roster.in_round, "a lane is entered from outside only while nothing else runs");
    const Nesting nesting(lane.state, 0, backend.careful);
    const auto count = static_cast<double>(wire.send(arguments));
    const Thread thread = begin(PerformFunction, {static_cast<double>(operation), count});
    const Warden::Visit visit(warden, false);
    if (resume(thread, 2, runs_scripts(operation)) != 0) {
        ScriptError failure = take_error(thread.state);
        if (visit.has_own_account() && warden.stopping()) warden.settle(failure, lane.state.running);
        throw ScriptError(std::move(failure));
    }
    Values answer = std::exchange(wire.pushed, {});
    require_whole_request();
    return answer;
}

std::optional<Values> LuaLane::call(InstanceId first, std::string_view name, std::span<const Value> arguments) {
    Values all{first, name};
    all.insert(all.end(), arguments.begin(), arguments.end());
    Values answer = perform(Operation::Call, all);
    if (!answer.front().as<bool>()) return std::nullopt;
    answer.erase(answer.begin());
    return answer;
}

std::optional<Value> LuaLane::get(InstanceId first, std::string_view path) {
    Values answer = perform(Operation::GetPath, std::array<Value, 2>{first, path});
    return answer.front().as<bool>() ? std::optional(std::move(answer[1])) : std::nullopt;
}

bool LuaLane::set(InstanceId first, std::string_view path, const Value& value) {
    return perform(Operation::SetPath, std::array<Value, 3>{first, path, value}).front().as<bool>();
}

Values LuaLane::variables(InstanceId instance) {
    const auto& exported = simulation.scripts[lane.instances[instance].script].schema.variables;
    Table paths;
    for (const Variable& variable : exported) paths.items.emplace_back(variable.path);
    return perform(Operation::GetPaths, std::array<Value, 2>{instance, std::move(paths)});
}

void LuaLane::note_reference(Slot slot) {
    if (slot >= is_referenced_.size()) is_referenced_.resize(simulation.tree.extent());
    is_referenced_[slot] = true;
}

void LuaLane::forget(std::span<const NodeId> nodes, std::span<const InstanceId> instances) {
    for (const InstanceId id : instances) note_reference(lane.instances[id].node); // A `self` that is kept becomes one.
    to_forget_.clear();
    for (const NodeId node : nodes)
        if (node.slot < is_referenced_.size() && is_referenced_[node.slot]) to_forget_.push_back(node.slot);
    if (to_forget_.empty()) return;

    const auto address = [](const void* first) { return static_cast<double>(reinterpret_cast<std::uintptr_t>(first)); };
    const Thread thread = begin(ForgetFunction, {address(to_forget_.data()), static_cast<double>(to_forget_.size()),
                                                 address(instances.data()), static_cast<double>(instances.size())});
    const Warden::Visit visit(warden, false);
    if (resume(thread, 4, false) != 0) throw take_error(thread.state);
    for (const Slot slot : to_forget_) is_referenced_[slot] = false;
}

void LuaLane::switch_off(std::uint32_t script, InstanceId instance) {
    const Thread thread = begin(SwitchOffFunction, {static_cast<double>(script), static_cast<double>(instance)});
    if (resume(thread, 2, false) != 0) broken_invariant(__FILE__, __LINE__, lua_tostring(thread.state, -1));
}

void LuaLane::refuse_request() {
    is_cut_short = false;
    throw Runaway(Warden::describe_sending());
}

bool LuaLane::exchange_number(InstanceId instance, std::string_view name, double& number, bool replace) {
    TUTTI_ASSERT(!simulation.roster.in_round, "a lane is entered from outside only while nothing else runs");
    lua_rawgeti(main_, Selves, static_cast<int>(instance));
    lua_pushlstring(main_, name.data(), name.size());
    if (replace) lua_pushvalue(main_, -1);
    lua_rawget(main_, DescribeFunction + 1);
    const bool holds_number = lua_type(main_, -1) == LUA_TNUMBER;
    if (holds_number && replace) {
        lua_pop(main_, 1);
        lua_pushnumber(main_, number);
        lua_rawset(main_, DescribeFunction + 1);
    } else if (holds_number) {
        number = lua_tonumber(main_, -1);
    }
    lua_settop(main_, DescribeFunction);
    return holds_number;
}

} // namespace tutti::lua
