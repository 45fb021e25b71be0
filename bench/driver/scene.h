// The scenes of the project bench/workloads.
#pragma once

#include "contender/trial.h"

#include <filesystem>

namespace tutti::bench {

/// Only entries with a `count` become groups.
Scene read_scene(const std::filesystem::path& project, const std::string& file);

/// The scene `scenes/<name>.toml`.
Scene workload(std::string_view name);
/// The eight that tutti is tuned to, each with 10,000 nodes.
std::vector<Scene> tuned_workloads();
/// All in `scenes/untuned`. They show whether the speed carries over, so nothing may be tuned to them.
std::vector<Scene> untuned_workloads();
std::vector<std::string> workload_names();

std::string name_of(const Scene& scene);
int node_count(const Scene& scene);

} // namespace tutti::bench
