// A few lines of prefabs can describe billions of nodes, so a file is measured before any of it is spelled out.
#pragma once

#include "project/document.h"

#include <functional>

namespace tutti {

/// How much a scene or prefab makes.
struct Extent {
    static constexpr std::size_t kMostNodes = 4'000'000;
    static constexpr std::size_t kDeepestNode = 1000;
    static constexpr std::size_t kDeepestPrefab = 100;

    std::size_t nodes = 0;
    std::size_t node_depth = 0;
    std::size_t prefab_depth = 0;
    /// The first place that is past a limit, where measuring stopped.
    std::optional<Diagnostic> excess;
};

/// Throws Error past the limit.
void require_prefab_depth(std::size_t depth);

/// `of_prefab` throws Error for one that has no end. Any other mistake is left for the file's reader to find.
Extent measure_scene(const Element& root, const std::string& file,
                     const std::function<Extent(const std::string& path)>& of_prefab);

} // namespace tutti
