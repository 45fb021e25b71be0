#include "lua/lua_lane.h"

#include "core/check.h"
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

} // namespace

LuaLane::LuaLane(Backend& backend, Lane& lane, Role role)
    : Port{}, backend(backend), simulation(backend.simulation), lane(lane), role(role), wire(*this, simulation.tree),
      main_(lua_newstate(Heap::reallocate, &heap_)) {
    direct_cells = direct.data();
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

int LuaLane::resume(Thread thread, int argument_count) {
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
        lane.state.cursor = static_cast<std::int32_t>(first);
        const Thread thread =
            begin(RunFunction, {number(calls.kind), number(calls.phase), number(calls.script ? calls.script->index : 0),
                                number(first), number(calls.entries.size() - 1)});
        const int status = resume(thread, 5);
        if (status == 0) break;

        // A node that has disabled itself has left a hole.
        const auto entry = static_cast<std::size_t>(lane.state.cursor);
        const InstanceId instance = calls.entries[entry] ? calls.entries[entry] : lane.state.running;
        const Slot node = calls.script ? lane.instances[instance].node : calls.nodes[entry];
        if (status == LUA_YIELD) {
            suspension_ = {thread, node, lane.state.running, lane.state.careful};
            return entry;
        }
        log_error(thread.state, node);
        first = entry + 1;
    }
    return std::nullopt;
}

void LuaLane::finish_suspended() {
    const Suspension suspension = std::exchange(suspension_, {});
    const Nesting nesting(lane.state, suspension.running, suspension.careful);
    const Scoped cursor(lane.state.cursor, -1); // Tells the batch's loop not to go on to the next entry.
    const int status = resume(suspension.thread, 0);
    TUTTI_ASSERT(status != LUA_YIELD, "a call that has the world to itself is never suspended");
    if (status != 0) log_error(suspension.thread.state, suspension.node);
}

ScriptError LuaLane::take_error(lua_State* thread) {
    wire.pushed.clear();
    const Thread describer = begin(DescribeFunction, {});
    lua_xmove(thread, describer.state, 1);
    const std::vector<int> anchors = std::exchange(failed_, {});
    if (resume(describer, 1) != 0) wire.pushed = {"an error that cannot be shown", Value()};
    Values described = std::exchange(wire.pushed, {});
    StackTrace trace = trace_error(thread, described[0].as<std::string>(), backend.code);
    for (const int anchor : anchors) luaL_unref(main_, LUA_REGISTRYINDEX, anchor);

    std::optional<ScriptError> origin = std::exchange(passing_error, std::nullopt);
    if (!origin || origin->raised != described[1])
        return {trace.message, std::move(described[1]), trace.file, trace.line, trace.frames};
    origin->stack += (origin->stack.empty() || trace.frames.empty() ? "" : "\n") + trace.frames;
    if (origin->file.empty()) origin->file = trace.file, origin->line = trace.line;
    return std::move(*origin);
}

void LuaLane::log_error(lua_State* thread, Slot node) {
    const InstanceId blamed = lane.state.running ? lane.state.running : simulation.roster.gate(node).instance;
    const ScriptError failure = take_error(thread);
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
    if (resume(thread, 2) != 0) throw take_error(thread.state);
    return std::exchange(wire.pushed, {});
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
    if (resume(thread, 4) != 0) throw take_error(thread.state);
    for (const Slot slot : to_forget_) is_referenced_[slot] = false;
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
