#pragma once

#include "contender/trial.h"

#include <filesystem>

namespace tutti::bench {

/// A temporary project whose scene has many script files, as a real game does. Each is a copy of a workload's script
/// with other constants.
class VariantProject {
public:
    VariantProject(const std::vector<Scene>& originals, int scripts, int nodes_each);
    VariantProject(const VariantProject&) = delete;
    VariantProject& operator=(const VariantProject&) = delete;
    ~VariantProject();

    Scene scene() const;

private:
    std::filesystem::path folder_;
};

} // namespace tutti::bench
