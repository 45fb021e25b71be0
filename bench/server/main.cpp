// tutti's server as a contender, through its public API alone.
#include "server/workloads.h"

int main(int argc, char** argv) {
    using namespace tutti::bench;
    return run_server_trial(argc, argv,
                            {{"invoke", measure_jobs},
                             {"yield", measure_jobs},
                             {"yield_on_map", measure_jobs},
                             {"time_events", measure_jobs},
                             {"entities", measure_entities},
                             {"suspended", measure_suspended},
                             {"reload", measure_reload},
                             {"editing", measure_editing},
                             {"inspector", measure_inspector},
                             {"bake", measure_bake},
                             {"check", measure_check},
                             {"check_broken", measure_check},
                             {"calls", measure_calls}});
}
