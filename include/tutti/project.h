#pragma once

#include <tutti/value.h>

namespace tutti {

/// The contents of `tutti.toml`.
struct ProjectSettings {
    std::string name = "game";
    std::string main_scene = "scenes/main.toml";
    std::vector<std::string> globals;

    int lanes = 16;
    bool lockstep = false;
    double physics_rate = 60;
    Vec3 gravity{0, 0, -9.81F};

    double entry_seconds = 2;
    int lane_memory_mib = 1024;

    std::vector<std::string> mutable_globals_allowed_namespaces;
    std::string listen = "127.0.0.1:4000";
    std::string database = "sqlite:save/world.db";
};

} // namespace tutti
