#pragma once

#include "lua/backend.h"
#include "lua/heap.h"
#include "lua/warden.h"
#include "lua/wire.h"

namespace tutti::lua {

/// What C++ and other lanes can ask of a lane's Lua. Each is the function of that name in operations.lua.
enum class Operation : std::uint8_t {
    Call,
    CallFirst,
    Read,
    Write,
    Index,
    Assign,
    Next,
    Length,
    GetPath,
    SetPath,
    GetPaths,
    Inspect,
    ListViewed,
    KeepLent,
    TryModule,
    BeginReload,
    BeginWatching,
};
inline constexpr std::array kOperationNames{"call",         "call_first",    "read",        "write",     "index",
                                            "assign",       "next",          "length",      "get_path",  "set_path",
                                            "get_paths",    "inspect",       "list_viewed", "keep_lent", "try_module",
                                            "begin_reload", "begin_watching"};

/// One LuaJIT state. Lua always runs in a coroutine, which is how a call is suspended, and how a failed one leaves its
/// stack to be read.
class LuaLane final : public ScriptLane, public Port {
public:
    enum class Role : std::uint8_t { World, Probe };

    LuaLane(Backend& backend, Lane& lane, Role role);
    ~LuaLane() override;

    std::optional<std::size_t> run(const Calls& calls, std::size_t first) override;
    void finish_suspended() override;
    std::optional<Values> call(InstanceId first, std::string_view name, std::span<const Value> arguments) override;
    std::optional<Value> get(InstanceId first, std::string_view path) override;
    bool set(InstanceId first, std::string_view path, const Value& value) override;
    Values variables(InstanceId instance) override;
    void begin_watching() override { perform(Operation::BeginWatching, {}); }
    void forget(std::span<const NodeId> nodes, std::span<const InstanceId> instances) override;

    /// Needs the world to itself. Throws ScriptError.
    Values perform(Operation operation, std::span<const Value> arguments);
    /// Reads or replaces a number that `self` itself holds, without running any Lua. False if it holds none.
    bool exchange_number(InstanceId instance, std::string_view name, double& number, bool replace);
    /// `thread` has stopped, with its error on top of its stack.
    void log_task_error(lua_State* thread);
    void note_reference(Slot slot);
    /// Until the script is reloaded. With no instance, on all of this lane's nodes.
    void switch_off(std::uint32_t script, InstanceId instance);
    void drop_pushed() { wire.pushed.clear(), is_cut_short = false; }
    /// Throws Runaway if what Lua has pushed was too much to take.
    void require_whole_request() {
        if (is_cut_short) refuse_request();
    }

    Backend& backend;
    Simulation& simulation;
    Lane& lane;
    const Role role;
    Heap heap;
    Warden warden;
    Wire wire;
    bool is_cut_short = false;
    /// What the last service sent, which Lua may still be reading.
    Values results;
    std::vector<Slot> found_slots;
    std::array<DirectCell, kDirectCells> direct{};
    std::string replaced_text;
    /// An error that came from another lane and has been raised again here.
    std::optional<ScriptError> passing_error;

private:
    struct Thread {
        lua_State* state = nullptr;
        int anchor = 0;
    };
    /// Places on the main thread's stack, which is never used to run anything.
    enum Fixture {
        Selves = 1,
        RunFunction,
        PerformFunction,
        ForgetFunction,
        SwitchOffFunction,
        AbandonFunction,
        DescribeFunction
    };

    struct Suspension {
        Thread thread;
        Slot node = 0;
        std::int32_t running = 0, careful = 0;
    };

    Thread begin(Fixture function, std::initializer_list<double> arguments);
    /// Returns LuaJIT's status. A thread that has ended well is kept for the next call.
    int resume(Thread thread, int argument_count, bool runs_scripts = true);
    [[noreturn]] void refuse_request();
    void log_error(lua_State* thread, Slot node);
    void log(const ScriptError& failure, Slot node, InstanceId blamed);
    /// The script that was running, or else the node's first.
    InstanceId blamed_on(Slot node) const;
    ScriptError take_error(lua_State* thread);

    lua_State* main_;
    std::vector<Thread> idle_;
    std::vector<int> failed_; ///< The anchors of threads whose error has yet to be taken.
    Suspension suspension_;
    std::vector<bool> is_referenced_; ///< By slot.
    std::vector<Slot> to_forget_;
};

} // namespace tutti::lua
