#include "lua/natives.h"

#include "core/check.h"
#include "lua/services.h"

#include <fmt/format.h>
#include <lua.hpp>

namespace tutti::lua {
namespace {

/// Each costs C++ stack, which unlike Lua's cannot be found full and recovered from.
constexpr int kDeepestNesting = 100;
constexpr const char* kOddException = "a C++ exception that is not a std::exception";

LuaLane& lane_at(Port* port) { return *static_cast<LuaLane*>(port); }
Values& pushed(Port* port) { return lane_at(port).wire.pushed; }

/// Marks what runs outside a round as being local all the same.
class LocalCall {
public:
    explicit LocalCall(Simulation& world) : flag_(world.roster.in_round ? unused_ : world.in_local_call, true) {}

private:
    bool unused_ = false;
    Scoped<bool> flag_;
};

/// Returns how many values were sent, or -1 for an error of ours, or -2 for one that a script raised.
int serve_and_send(std::int32_t service, Request request) noexcept {
    LuaLane& lane = request.lane;
    int status = 0;
    try {
        services()[service].run(request);
    } catch (const ScriptError& failure) {
        request.results = {failure.raised};
        lane.passing_error = failure;
        status = -2;
    } catch (const std::exception& failure) {
        request.results = {failure.what()};
        status = -1;
    } catch (...) {
        request.results = {kOddException};
        status = -1;
    }
    if (&request.results != &lane.results) lane.results.swap(request.results);
    const int count = lane.wire.send(lane.results);
    return status < 0 ? status : count;
}

std::int32_t serve(Port* port, std::int32_t service, std::uint32_t slot, std::int32_t index) {
    LuaLane& lane = lane_at(port);
    const LocalCall local(lane.simulation);
    lane.results.clear();
    const int status = serve_and_send(service, {lane, slot, index, lane.wire.pushed, lane.results});
    lane.wire.pushed.clear();
    return status;
}

template <class Call>
std::int32_t attempt_direct(Port* port, const Call& call) noexcept {
    LuaLane& lane = lane_at(port);
    const LocalCall local(lane.simulation);
    try {
        return call(lane) ? 1 : 0;
    } catch (const std::exception& failure) {
        lane.results = {failure.what()};
    } catch (...) {
        lane.results = {kOddException};
    }
    lane.wire.send(lane.results);
    return -1;
}

std::int32_t call_direct(Port* port, Slot slot, std::int32_t index) {
    return attempt_direct(port, [&](LuaLane& lane) {
        const auto& method = lane.backend.methods[index];
        return method.member->direct(method.receiver(lane.simulation.tree, slot), lane.direct.data());
    });
}

std::int32_t call_module_direct(Port* port, Slot, std::int32_t index) {
    return attempt_direct(port, [&](LuaLane& lane) {
        const auto [owner, method] = lane.backend.methods[index];
        return method->direct(&lane.simulation.modules.of(*owner), lane.direct.data());
    });
}

std::int32_t set_direct(Port* port, Slot slot, std::int32_t index) {
    return attempt_direct(port, [&](LuaLane& lane) {
        const Field& field = *lane.backend.fields[index].member;
        naming_field(field, [&] { field.direct_set(lane.simulation.tree[slot].object, lane.direct.data()); });
        return false;
    });
}

std::int32_t find_tagged(Port* port, std::int32_t how, const char* text, std::uint32_t size, float x, float y, float z,
                         double radius) {
    const Tags& tags = lane_at(port).simulation.tags;
    std::vector<Slot>& found = lane_at(port).found_slots;
    const std::string_view tag(text, size);
    if (how != FindAll && !tags.tracks_positions()) return -1;
    if (how == FindAll) tags.list(tag, found);
    if (how == FindWithin) tags.within(tag, {x, y, z}, radius, found);
    if (how == FindNearest) {
        const Slot nearest = tags.nearest(tag, {x, y, z}, radius);
        found.assign(nearest ? 1 : 0, nearest);
    }
    port->found = found.data();
    return static_cast<std::int32_t>(found.size());
}

bool exchange_number(Port* port, Slot slot, std::string_view name, bool replace) {
    Roster& roster = lane_at(port).simulation.roster;
    return static_cast<LuaLane&>(*roster.lane_of(slot).scripts)
        .exchange_number(roster.gate(slot).instance, name, port->number, replace);
}

} // namespace

int serve_scripted(lua_State* L) {
    LuaLane& lane = *static_cast<LuaLane*>(lua_touserdata(L, lua_upvalueindex(1)));
    const auto slot = static_cast<Slot>(lua_tointeger(L, 2));
    Values arguments = std::exchange(lane.wire.pushed, {});
    Values results;
    int status = -1;
    if (lane.backend.nesting < kDeepestNesting) {
        const Scoped nested(lane.backend.nesting, lane.backend.nesting + 1);
        const Scoped careful(lane.backend.careful, lane.lane.state.careful);
        status = serve_and_send(static_cast<std::int32_t>(lua_tointeger(L, 1)),
                                {lane, slot, static_cast<std::int32_t>(lua_tointeger(L, 3)), arguments, results});
    } else {
        const Tree& tree = lane.simulation.tree;
        const Slot running = lane.lane.running_node();
        lane.results = {fmt::format("calls between nodes are nested more than {} deep, here from {} to {}",
                                    kDeepestNesting, running ? tree.path(running) : "a file",
                                    slot ? tree.path(slot) : "the world")};
        lane.wire.send(lane.results);
    }
    lua_pushinteger(L, status);
    return 1;
}

int report_task_error(lua_State* L) {
    LuaLane& lane = *static_cast<LuaLane*>(lua_touserdata(L, lua_upvalueindex(1)));
    lua_State* task = lua_tothread(L, 1);
    lua_xmove(L, task, 1);
    lane.log_error(task, lane.lane.running_node());
    return 0;
}

const Natives kNatives{
    .push_nil = [](Port* port) { pushed(port).emplace_back(); },
    .push_bool = [](Port* port, bool flag) { pushed(port).emplace_back(flag); },
    .push_number = [](Port* port, double number) { pushed(port).emplace_back(number); },
    .push_string = [](Port* port, const char* text,
                      std::uint32_t size) { pushed(port).emplace_back(std::string_view(text, size)); },
    .push_floats =
        [](Port* port, std::int32_t kind, float x, float y, float z, float w) {
            pushed(port).push_back(Value::of_components(static_cast<Kind>(kind), std::array{x, y, z, w}.data()));
        },
    .push_node =
        [](Port* port, Slot slot, std::uint32_t generation) {
            pushed(port).emplace_back(NodeId{slot, generation});
        },
    .push_asset =
        [](Port* port, double uid) {
            pushed(port).emplace_back(lane_at(port).simulation.assets.find(static_cast<std::uint64_t>(uid)));
        },
    .push_table = [](Port* port, std::uint32_t items,
                     std::uint32_t entries) { lane_at(port).wire.gather_table(items, entries); },

    .serve = serve,
    .call_direct = call_direct,
    .call_module_direct = call_module_direct,
    .set_direct = set_direct,
    .request =
        [](Port* port, Slot slot, std::int32_t intent, std::int32_t reach) {
            LuaLane& lane = lane_at(port);
            if (lane.role == LuaLane::Role::Probe) return static_cast<std::int32_t>(Verdict::Granted);
            return static_cast<std::int32_t>(lane.simulation.arbiter.request(
                lane.lane, slot, static_cast<Intent>(intent), static_cast<Reach>(reach)));
        },
    .check_touch =
        [](Port* port, Slot slot, bool changes) {
            TUTTI_ASSERT(lane_at(port).simulation.arbiter.may_touch(lane_at(port).lane, slot, changes),
                         "a node is touched only by whoever may touch it");
        },

    .exists =
        [](Port* port, Slot slot, std::uint32_t generation) {
            return lane_at(port).simulation.tree.contains({slot, generation});
        },
    .lane_of = [](Port* port, Slot slot) -> std::int32_t { return lane_at(port).simulation.roster[slot].lane; },
    .type_of = [](Port* port, Slot slot) { return lane_at(port).simulation.tree[slot].type->index; },
    .address_of =
        [](Port* port, Slot slot) {
            return static_cast<double>(reinterpret_cast<std::uintptr_t>(lane_at(port).simulation.tree[slot].object));
        },
    .note_reference = [](Port* port, Slot slot) { lane_at(port).note_reference(slot); },
    .offset_of =
        [](Port* port, Slot slot, std::int32_t field) {
            Node* node = lane_at(port).simulation.tree[slot].object;
            const void* member = lane_at(port).backend.fields[field].member->address(node);
            return static_cast<std::int32_t>(static_cast<const char*>(member) - reinterpret_cast<const char*>(node));
        },

    .find_tagged = find_tagged,

    .set_alarm =
        [](Port* port, Slot slot, bool in_frames, double delay) {
            return lane_at(port).simulation.alarms.set(slot, in_frames ? Alarms::Unit::Frames : Alarms::Unit::Seconds,
                                                       delay);
        },
    .is_ringing = [](Port* port,
                     Alarms::Id id) { return lane_at(port).simulation.alarms.is_ringing(lane_at(port).lane.id, id); },
    .repeat_alarm =
        [](Port* port, Alarms::Id id, double period) {
            return lane_at(port).simulation.alarms.repeat(lane_at(port).lane.id, id, period);
        },
    .drop_alarm = [](Port* port, Alarms::Id id) { lane_at(port).simulation.alarms.drop(lane_at(port).lane.id, id); },
    .is_active = [](Port* port, Slot slot) { return lane_at(port).simulation.roster[slot].active; },

    .read_number =
        [](Port* port, Slot slot, const char* name, std::uint32_t size) {
            return exchange_number(port, slot, {name, size}, false);
        },
    .write_number =
        [](Port* port, Slot slot, const char* name, std::uint32_t size, double number) {
            port->number = number;
            return exchange_number(port, slot, {name, size}, true);
        },
};

} // namespace tutti::lua
