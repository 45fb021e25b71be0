#pragma once

#include "support/project.h"

namespace tutti::test {

/// Writes the settings, the scene, the prefabs and the scripts that `seed` stands for.
void write_random_project(const Project& project, std::uint64_t seed);

} // namespace tutti::test
