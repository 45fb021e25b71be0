#pragma once

#include <tutti/tutti.h>

namespace tutti::test {

/// A field of every kind, and a method of every shape.
struct Probe : Node3D {
    float health = 100;
    double precise = 0.1;
    bool flag = false;
    int count = 0;
    std::uint8_t small = 0;
    std::int64_t big = 0;
    std::string label = "probe";
    Vec2 uv{0};
    Vec4 plane{0};
    Color3 tint;
    Color4 glow;
    NodeId buddy;
    Asset icon;
    std::vector<int> numbers{1, 2, 3};
    std::vector<Vec3> points;
    std::vector<std::string> words;
};

/// Logs its hooks, and overrides a method of its base.
struct Herald : Probe {};

/// Counts its ticks in parallel.
struct Counter : Node {
    int ticks = 0;
};

void register_host_types(Registry& types);

} // namespace tutti::test
