#include "contender/copies.h"
#include "contender/files.h"
#include "contender/meters.h"
#include "server/workloads.h"

#include <tutti/server.h>

namespace tutti::bench {

Figures measure_bake(const ServerTrial& trial) {
    const TemporaryFolder project;
    const std::string source = read_file(server_workload_path("bake/guild.fos"));
    const int copies = copies_for(trial.count);
    for (int copy = 0; copy < copies; ++copy)
        write_file(project.path() / numbered("guildNNN.fos", copy), numbered(source, copy));

    const Stopwatch stopwatch;
    const Diagnostics problems = bake({.project = project.path()});
    if (!problems.empty()) throw BakeError(problems);
    return {{"wall", stopwatch.seconds()}, {"processor", stopwatch.processor_seconds()}};
}

} // namespace tutti::bench
