#include "baseline/bindings.h"
#include "baseline/stack.h"

#include <functional>

namespace tutti::bench::baseline {
namespace {

float number(lua_State* L, int index) { return static_cast<float>(luaL_checknumber(L, index)); }
vec3 vector(lua_State* L, int index) { return check<vec3>(L, index); }
quat rotation(lua_State* L, int index) { return check<quat>(L, index); }

/// A vec3, or a number for all three components.
vec3 operand(lua_State* L, int index) {
    const vec3* value = test<vec3>(L, index);
    return value ? *value : vec3(number(L, index));
}

template <class T>
float* component(lua_State* L) {
    T& value = check<T>(L, 1);
    const void* key = lua_topointer(L, 2);
    if constexpr (std::is_same_v<T, quat>)
        if (key == key_addresses[W]) return &value.w;
    if (key == key_addresses[X]) return &value.x;
    if (key == key_addresses[Y]) return &value.y;
    if (key == key_addresses[Z]) return &value.z;
    return nullptr;
}

template <class T>
int get_member(lua_State* L) {
    if (const float* found = component<T>(L)) return push(L, *found);
    lua_rawget(L, lua_upvalueindex(Methods));
    return 1;
}

template <class T>
int set_component(lua_State* L) {
    float* found = component<T>(L);
    if (!found) return luaL_argerror(L, 2, "no such component");
    *found = number(L, 3);
    return 0;
}

template <class T>
int equal(lua_State* L) {
    const T* left = test<T>(L, 1);
    const T* right = test<T>(L, 2);
    return push(L, left && right && *left == *right);
}

template <class Operation>
int arithmetic(lua_State* L) {
    return push(L, Operation{}(operand(L, 1), operand(L, 2)));
}

int multiply_quat(lua_State* L) {
    const quat* right = test<quat>(L, 2);
    return right ? push(L, rotation(L, 1) * *right) : push(L, rotation(L, 1) * vector(L, 2));
}

} // namespace

#define TUTTI_RETURNS(...) [](lua_State* L) { return push(L, __VA_ARGS__); }

const luaL_Reg kVec3Operators[] = {
    {"__index", get_member<vec3>},
    {"__newindex", set_component<vec3>},
    {"__eq", equal<vec3>},
    {"__add", arithmetic<std::plus<>>},
    {"__sub", arithmetic<std::minus<>>},
    {"__unm", TUTTI_RETURNS(-vector(L, 1))},
    {"__mul", arithmetic<std::multiplies<>>},
    {"__div", arithmetic<std::divides<>>},
    {},
};

const luaL_Reg kVec3Methods[] = {
    {"length", TUTTI_RETURNS(glm::length(vector(L, 1)))},
    {"length2", TUTTI_RETURNS(glm::dot(vector(L, 1), vector(L, 1)))},
    {"normalize", TUTTI_RETURNS(glm::normalize(vector(L, 1)))},
    {"dot", TUTTI_RETURNS(glm::dot(vector(L, 1), vector(L, 2)))},
    {"cross", TUTTI_RETURNS(glm::cross(vector(L, 1), vector(L, 2)))},
    {"distance", TUTTI_RETURNS(glm::distance(vector(L, 1), vector(L, 2)))},
    {"lerp", TUTTI_RETURNS(glm::mix(vector(L, 1), vector(L, 2), number(L, 3)))},
    {"reflect", TUTTI_RETURNS(glm::reflect(vector(L, 1), vector(L, 2)))},
    {"abs", TUTTI_RETURNS(glm::abs(vector(L, 1)))},
    {"min", TUTTI_RETURNS(glm::min(vector(L, 1), operand(L, 2)))},
    {"max", TUTTI_RETURNS(glm::max(vector(L, 1), operand(L, 2)))},
    {"clamp", TUTTI_RETURNS(glm::clamp(vector(L, 1), operand(L, 2), operand(L, 3)))},
    {},
};

const luaL_Reg kVec3Constructor[] = {
    {"vec3", TUTTI_RETURNS(vec3(number(L, 1), number(L, 2), number(L, 3)))},
    {},
};

const luaL_Reg kQuatOperators[] = {
    {"__index", get_member<quat>},
    {"__newindex", set_component<quat>},
    {"__eq", equal<quat>},
    {"__mul", multiply_quat},
    {},
};

const luaL_Reg kQuatMethods[] = {
    {"normalize", TUTTI_RETURNS(glm::normalize(rotation(L, 1)))},
    {"inverse", TUTTI_RETURNS(glm::inverse(rotation(L, 1)))},
    {"slerp", TUTTI_RETURNS(glm::slerp(rotation(L, 1), rotation(L, 2), number(L, 3)))},
    {},
};

const luaL_Reg kQuatLibrary[] = {
    {"new", TUTTI_RETURNS(quat(number(L, 4), number(L, 1), number(L, 2), number(L, 3)))}, // glm wants w first.
    {"identity", TUTTI_RETURNS(quat(1, 0, 0, 0))},
    {"angleAxis", TUTTI_RETURNS(glm::angleAxis(glm::radians(number(L, 1)), glm::normalize(vector(L, 2))))},
    {},
};

} // namespace tutti::bench::baseline
