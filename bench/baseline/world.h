#pragma once

#include <deque>
#include <string>
#include <unordered_map>

#include <glm/gtc/quaternion.hpp>
#include <lua.hpp>

namespace tutti::bench::baseline {

using glm::quat;
using glm::vec3;

struct Node {
    vec3 position{0};
    vec3 scale{1};
    quat rotation{1, 0, 0, 0};
    const void* table = nullptr; ///< The address of its script's `self`; null without a script.
    int self = LUA_NOREF;        ///< A registry reference, like the next two.
    int tick = LUA_NOREF;
    int handle = LUA_NOREF;
    const std::string* path = nullptr;
};

struct World {
    std::deque<Node> nodes;
    std::unordered_map<std::string, Node*> by_path;
    std::unordered_map<const void*, Node*> by_table;
    Node* running = nullptr; ///< Nearly every `self` is this node's, which spares the lookup in `by_table`.
    lua_Integer frame = 0;
};

/// Global, because any other way for a bound function to reach it would slow the baseline down.
inline World world;

} // namespace tutti::bench::baseline
