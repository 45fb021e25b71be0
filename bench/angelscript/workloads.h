#pragma once

#include "contender/server_trial.h"

namespace tutti::bench {

/// Transfers, each on a context from a pool that the workers share.
Figures measure_pooled_contexts(const ServerTrial& trial);
/// Transfers, on a context that each worker keeps.
Figures measure_kept_contexts(const ServerTrial& trial);
/// Both sides of the plain twin of the project that tutti bakes.
Figures measure_compile(const ServerTrial& trial);

} // namespace tutti::bench
