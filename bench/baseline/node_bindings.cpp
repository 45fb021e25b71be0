// In each of these, argument 1 is a script's own `self` table, or the handle that `find` returned.
#include "baseline/bindings.h"
#include "baseline/stack.h"

#include <cstring>
#include <utility>

namespace tutti::bench::baseline {
namespace {

Node& node_of(lua_State* L) {
    const void* table = lua_topointer(L, 1);
    if (world.running && world.running->table == table) return *world.running;
    if (Node** handle = test<Node*>(L, 1)) return **handle;
    const auto found = world.by_table.find(table);
    if (found == world.by_table.end()) luaL_typeerror(L, 1, "Node");
    return *found->second;
}

bool names_field(const void* key, Key field) {
    return key == key_addresses[field] || key == key_addresses[field + PrefixedPosition - Position];
}

template <bool ThroughHandle>
int get_member(lua_State* L) {
    const Node& node = ThroughHandle ? *check<Node*>(L, 1) : node_of(L);
    const void* key = lua_topointer(L, 2);
    if (names_field(key, Position)) return push(L, node.position);
    if (names_field(key, Rotation)) return push(L, node.rotation);
    if (names_field(key, Scale)) return push(L, node.scale);

    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(Methods)) != LUA_TNIL || !ThroughHandle || !node.table) return 1;
    push_self(L, node);
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    return 1;
}

int set_member(lua_State* L) {
    Node& node = node_of(L);
    const void* key = lua_topointer(L, 2);
    if (names_field(key, Position)) {
        node.position = check<vec3>(L, 3);
    } else if (names_field(key, Rotation)) {
        node.rotation = check<quat>(L, 3);
    } else if (names_field(key, Scale)) {
        node.scale = check<vec3>(L, 3);
    } else {
        if (!node.table) return luaL_argerror(L, 2, "no such field");
        push_self(L, node);
        lua_replace(L, 1);
        lua_rawset(L, 1);
    }
    return 0;
}

int name(lua_State* L) {
    lua_pushstring(L, std::strrchr(node_of(L).path->c_str(), '/') + 1);
    return 1;
}

int find(lua_State* L) {
    static std::string path; // Keeps its memory from call to call.
    const std::string_view query = luaL_checkstring(L, 2);
    if (query.starts_with("node://"))
        path.assign(query);
    else
        path.assign(*node_of(L).path).append("/").append(query);

    const auto found = world.by_path.find(path);
    if (found == world.by_path.end()) {
        lua_pushnil(L);
        return 1;
    }
    Node* node = found->second;
    if (node->handle == LUA_NOREF) {
        push(L, node);
        node->handle = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, node->handle);
    return 1;
}

// Turns (node, name, ...) into (function, self, ...) in place.
int call(lua_State* L) {
    Node& node = node_of(L);
    const int count = lua_gettop(L);
    if (!node.table || count < 2) return 0;
    push_self(L, node);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) != LUA_TFUNCTION) return 0;
    lua_copy(L, -1, 1);
    lua_copy(L, -2, 2);
    lua_settop(L, count);

    Node* caller = std::exchange(world.running, &node);
    lua_call(L, count - 1, LUA_MULTRET);
    world.running = caller;
    return lua_gettop(L);
}

} // namespace

const luaL_Reg kSelfOperators[] = {{"__index", get_member<false>}, {"__newindex", set_member}, {}};
const luaL_Reg kHandleOperators[] = {{"__index", get_member<true>}, {"__newindex", set_member}, {}};
const luaL_Reg kNodeMethods[] = {{"name", name}, {"find", find}, {"call", call}, {}};

} // namespace tutti::bench::baseline
