#include "lua/natives.h"

#include "core/check.h"
#include "frame/runaway.h"
#include "lua/patterns.h"
#include "lua/services.h"

#include <climits>

#include <fmt/format.h>
#include <lua.hpp>

namespace tutti::lua {
namespace {

/// Each costs C++ stack, which unlike Lua's cannot be found full and recovered from.
constexpr int kDeepestNesting = 100;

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

LuaLane& lane_in(lua_State* L) { return *static_cast<LuaLane*>(lua_touserdata(L, lua_upvalueindex(1))); }

/// Returns what `action` does, unless that throws. Then it sends the error, and returns whose that is.
template <class Action>
int sending_errors(LuaLane& lane, const Action& action) noexcept {
    int status = FailedInEngine;
    try {
        return action();
    } catch (const ScriptError& failure) {
        lane.results = {failure.raised};
        lane.passing_error = failure;
        status = FailedInScript;
    } catch (const Runaway& failure) {
        lane.results = {failure.what()};
        status = FailedAsRunaway;
    } catch (const std::exception& failure) {
        lane.results = {failure.what()};
    } catch (...) {
        lane.results = {"a C++ exception that is not a std::exception"};
    }
    lane.wire.send(lane.results);
    return status;
}

/// Returns how many values were sent.
int serve_and_send(std::int32_t service, Request request) noexcept {
    LuaLane& lane = request.lane;
    return sending_errors(lane, [&] {
        lane.require_whole_request();
        services()[service].run(request);
        if (&request.results != &lane.results) lane.results.swap(request.results);
        return lane.wire.send(lane.results);
    });
}

/// Strings this short are not worth counting.
constexpr std::size_t kShortString = 64;

void push_string(Port* port, const char* text, std::uint32_t size) {
    LuaLane& lane = lane_at(port);
    lane.is_cut_short |= size > kShortString && !lane.warden.admits_sending(size);
    lane.wire.pushed.emplace_back(std::string_view(text, lane.is_cut_short ? 0 : size));
}

void push_table(Port* port, std::uint32_t items, std::uint32_t entries) {
    LuaLane& lane = lane_at(port);
    lane.is_cut_short |= !lane.warden.admits_sending((items + std::size_t{2} * entries) * sizeof(Value));
    lane.wire.gather_table(items, entries);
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
    return sending_errors(lane, [&] { return call(lane) ? 1 : 0; });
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

std::int32_t find_pattern(Port* port, std::int32_t how, const char* text, std::uint32_t size, const char* pattern,
                          std::uint32_t pattern_size, std::int32_t from, std::int32_t previous_end) {
    Matcher matcher({text, size}, {pattern, pattern_size}, port->match, lane_at(port).warden);
    return sending_errors(lane_at(port), [&] { return matcher.find(how, from, previous_end); });
}

std::int32_t replace_pattern(Port* port, const char* text, std::uint32_t size, const char* pattern,
                             std::uint32_t pattern_size, const char* replacement, std::uint32_t replacement_size,
                             std::int32_t most) {
    constexpr std::size_t kKeptCapacity = 1U << 20U;
    LuaLane& lane = lane_at(port);
    std::string& result = lane.replaced_text;
    result.clear();
    if (result.capacity() > kKeptCapacity) result.shrink_to_fit();
    Matcher matcher({text, size}, {pattern, pattern_size}, port->match, lane.warden);
    const int count = sending_errors(lane, [&] {
        return matcher.replace({replacement, replacement_size}, most, std::min<std::size_t>(lane.heap.limit, INT_MAX),
                               result);
    });
    port->replaced = result.data();
    port->replaced_size = static_cast<std::uint32_t>(result.size());
    return count;
}

void refuse_deep_nesting(const LuaLane& lane, Slot target) {
    if (lane.backend.nesting < kDeepestNesting) return;
    const Tree& tree = lane.simulation.tree;
    const Slot running = lane.lane.running_node();
    throw Error(fmt::format("calls between nodes are nested more than {} deep, here from {} to {}", kDeepestNesting,
                            running ? tree.path(running) : "a file", target ? tree.path(target) : "the world"));
}

} // namespace

int serve_scripted(lua_State* L) {
    LuaLane& lane = lane_in(L);
    const auto slot = static_cast<Slot>(lua_tointeger(L, 2));
    Values arguments = std::exchange(lane.wire.pushed, {});
    Values results;
    lua_pushinteger(L, sending_errors(lane, [&] {
                        refuse_deep_nesting(lane, slot);
                        const Scoped nested(lane.backend.nesting, lane.backend.nesting + 1);
                        const Scoped careful(lane.backend.careful, lane.lane.state.careful);
                        const Warden::Wait wait(lane.warden);
                        const auto index = static_cast<std::int32_t>(lua_tointeger(L, 3));
                        const int status = serve_and_send(static_cast<std::int32_t>(lua_tointeger(L, 1)),
                                                          {lane, slot, index, arguments, results});
                        wait.end();
                        return status;
                    }));
    return 1;
}

int report_task_error(lua_State* L) {
    LuaLane& lane = lane_in(L);
    lua_State* task = lua_tothread(L, 1);
    const Scoped unprotected(lane.heap.may_refuse, false);
    lua_xmove(L, task, 1);
    lane.log_task_error(task);
    return 0;
}

int attend(lua_State* L) {
    const std::string complaint = lane_in(L).warden.attend(L, lua_toboolean(L, 1) != 0);
    if (complaint.empty()) return 0;
    lua_pushlstring(L, complaint.data(), complaint.size());
    return 1;
}

int stop(lua_State* L) {
    lane_in(L).warden.stop(L, lua_tostring(L, 1));
    return 0;
}

int call_apart(lua_State* L) {
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

const Natives kNatives{
    .push_nil = [](Port* port) { pushed(port).emplace_back(); },
    .push_bool = [](Port* port, bool flag) { pushed(port).emplace_back(flag); },
    .push_number = [](Port* port, double number) { pushed(port).emplace_back(number); },
    .push_string = push_string,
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
    .push_table = push_table,
    .drop_pushed = [](Port* port) { lane_at(port).drop_pushed(); },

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

    .find_pattern = find_pattern,
    .replace_pattern = replace_pattern,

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
