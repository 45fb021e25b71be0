#pragma once

#include "core/project_files.h"
#include "project/document.h"

#include <tutti/project.h>
#include <tutti/registry.h>

namespace tutti {

inline constexpr int kMostLanes = 256;
inline constexpr const char* kSettingsFile = "tutti.toml";

/// What all worlds of a runtime have in common. It is constant once one of them exists.
struct Project {
    /// Throws LoadError.
    explicit Project(const std::filesystem::path& folder);

    ProjectFiles files;
    ProjectSettings settings;
    Element document; ///< All of `tutti.toml`, for the keys that only a bake can judge.
    Registry types;

    // The lines of `tutti.toml` that name files; 0 for a default.
    int main_scene_line = 0;
    int globals_line = 0;
};

} // namespace tutti
