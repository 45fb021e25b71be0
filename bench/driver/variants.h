#pragma once

#include "contender/files.h"
#include "contender/trial.h"

namespace tutti::bench {

/// A temporary project whose scene has many script files, as a real game does. Each is a copy of a workload's script
/// with other constants.
class VariantProject {
public:
    VariantProject(const std::vector<Scene>& originals, int scripts, int nodes_each);

    Scene scene() const;

private:
    TemporaryFolder folder_;
};

} // namespace tutti::bench
