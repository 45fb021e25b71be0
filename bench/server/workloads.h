#pragma once

#include "contender/server_trial.h"

namespace tutti::bench {

/// Transfers, started in the way that the trial's workload names.
Figures measure_jobs(const ServerTrial& trial);
Figures measure_entities(const ServerTrial& trial);
Figures measure_suspended(const ServerTrial& trial);
Figures measure_reload(const ServerTrial& trial);
Figures measure_editing(const ServerTrial& trial);
Figures measure_inspector(const ServerTrial& trial);
Figures measure_bake(const ServerTrial& trial);
/// Of that many Lua files; with the workload "check_broken", each is missing under the name that it is asked for by.
Figures measure_check(const ServerTrial& trial);
/// A figure for each operation that the script names.
Figures measure_calls(const ServerTrial& trial);

} // namespace tutti::bench
