// Moves values on and off the Lua stack, as cheaply as the public C API allows.
#pragma once

#include "baseline/world.h"

#include <new>

namespace tutti::bench::baseline {

/// Every bound function carries the same upvalues: the three userdata metatables and its own type's methods.
enum Upvalue { Vec3Meta = 1, QuatMeta, HandleMeta, Methods };

enum Key { X, Y, Z, W, Position, Rotation, Scale, PrefixedPosition, PrefixedRotation, PrefixedScale, KeyCount };
inline constexpr const char* kKeyNames[KeyCount] = {"x",        "y",     "z",          "w",          "position",
                                                    "rotation", "scale", "m_position", "m_rotation", "m_scale"};
/// Short strings are interned, so a key is recognised by its address.
inline const void* key_addresses[KeyCount];

/// A userdata starts with a tag, which is cheaper to check than its metatable. Scripts can get no other userdata.
template <class T>
struct Box {
    Upvalue tag;
    T value;
};

template <class T>
inline constexpr Upvalue kTag = HandleMeta;
template <>
inline constexpr Upvalue kTag<vec3> = Vec3Meta;
template <>
inline constexpr Upvalue kTag<quat> = QuatMeta;

template <class T>
inline T* test(lua_State* L, int index) {
    auto* box = static_cast<Box<T>*>(lua_touserdata(L, index));
    return box && box->tag == kTag<T> ? &box->value : nullptr;
}

template <class T>
inline T& check(lua_State* L, int index) {
    T* value = test<T>(L, index);
    if (!value) [[unlikely]]
        luaL_typeerror(L, index, kTag<T> == Vec3Meta ? "vec3" : kTag<T> == QuatMeta ? "quat" : "Node");
    return *value;
}

/// Returns the number of results, so that a bound function can end with `return push(...)`.
template <class T>
inline int push(lua_State* L, T value) {
    if constexpr (std::is_same_v<T, bool>) {
        lua_pushboolean(L, value);
    } else if constexpr (std::is_integral_v<T>) {
        lua_pushinteger(L, value);
    } else if constexpr (std::is_floating_point_v<T>) {
        lua_pushnumber(L, value);
    } else {
        new (lua_newuserdatauv(L, sizeof(Box<T>), 0)) Box<T>{kTag<T>, value};
        lua_pushvalue(L, lua_upvalueindex(kTag<T>));
        lua_setmetatable(L, -2);
    }
    return 1;
}

inline void push_self(lua_State* L, const Node& node) { lua_rawgeti(L, LUA_REGISTRYINDEX, node.self); }

} // namespace tutti::bench::baseline
