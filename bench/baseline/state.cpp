#include "baseline/state.h"

#include "baseline/allocator.h"
#include "baseline/bindings.h"
#include "baseline/stack.h"
#include "contender/trial.h"

namespace tutti::bench::baseline {
namespace {

constexpr int kRoomyTable = 16; // Few keys in many slots seldom collide.

const luaL_Reg kStandardLibraries[] = {
    {"_G", luaopen_base},   {"table", luaopen_table}, {"string", luaopen_string},
    {"math", luaopen_math}, {"utf8", luaopen_utf8},   {"coroutine", luaopen_coroutine},
};

const luaL_Reg kTimeLibrary[] = {
    {"delta", [](lua_State* L) { return push(L, kDelta); }},
    {"frame", [](lua_State* L) { return push(L, world.frame); }},
    {"uptime", [](lua_State* L) { return push(L, static_cast<double>(world.frame) * kDelta); }},
    {},
};

/// Adds functions to the table at `index`. The table on top of the stack becomes their `Methods`.
void add_functions(lua_State* L, int index, const luaL_Reg* functions) {
    const int methods = lua_gettop(L);
    for (const int slot : {index, +Vec3Meta, +QuatMeta, +HandleMeta, methods}) lua_pushvalue(L, slot);
    luaL_setfuncs(L, functions, Methods);
    lua_pop(L, 1);
}

void push_table_of(lua_State* L, const luaL_Reg* functions) {
    lua_createtable(L, 0, kRoomyTable);
    add_functions(L, -1, functions);
}

void intern_keys(lua_State* L) {
    for (int key = 0; key < KeyCount; ++key) {
        lua_pushstring(L, kKeyNames[key]);
        key_addresses[key] = lua_topointer(L, -1);
        luaL_ref(L, LUA_REGISTRYINDEX);
    }
}

void push_metatables(lua_State* L) {
    for (int slot = 1; slot <= kSelfMeta; ++slot) lua_createtable(L, 0, kRoomyTable);
    push_table_of(L, kVec3Methods);
    add_functions(L, Vec3Meta, kVec3Operators);
    push_table_of(L, kQuatMethods);
    add_functions(L, QuatMeta, kQuatOperators);
    push_table_of(L, kNodeMethods);
    add_functions(L, HandleMeta, kHandleOperators);
    add_functions(L, kSelfMeta, kSelfOperators);
}

void set_globals(lua_State* L) {
    for (const auto& [name, open] : kStandardLibraries) luaL_requiref(L, name, open, 1);
    push_table_of(L, kQuatLibrary);
    lua_setglobal(L, "quat");
    push_table_of(L, kTimeLibrary);
    lua_setglobal(L, "Time");
    lua_newtable(L);
    lua_setglobal(L, "Node");
    lua_pushglobaltable(L);
    add_functions(L, -1, kVec3Constructor);
}

} // namespace

lua_State* open_state() {
    lua_State* L = lua_newstate(allocate, nullptr);
    intern_keys(L);
    push_metatables(L);
    lua_settop(L, kSelfMeta);
    set_globals(L);
    lua_settop(L, kSelfMeta);
    return L;
}

} // namespace tutti::bench::baseline
