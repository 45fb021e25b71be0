// `tutti check` on a generated project, in which each script has a module of its own and a place in the one scene.
#include "contender/copies.h"
#include "contender/files.h"
#include "contender/meters.h"
#include "server/workloads.h"

#include <tutti/runtime.h>

namespace tutti::bench {
namespace {

/// A broken project has every file under another name than it is asked for by.
void write_project(const std::filesystem::path& folder, int scripts, bool is_broken) {
    const auto pattern = [](const char* name) {
        return read_file(std::filesystem::path(TUTTI_BENCH_WORKLOADS) / "check" / name);
    };
    const std::string script = pattern("unit.lua"), module = pattern("rules.lua");
    const std::string suffix = is_broken ? "NNN_old.lua" : "NNN.lua";
    std::string scene = "[[node]]\nname = 'level'\n";
    for (int number = 0; number < scripts; number += 2) {
        write_file(folder / numbered("scripts/unit" + suffix, number), numbered(script, number));
        write_file(folder / numbered("lib/rules" + suffix, number), module);
        scene += numbered("[[node]]\nname = 'unitNNN'\ntype = 'Node3D'\nscripts = ['scripts/unitNNN.lua']\n", number);
    }
    write_file(folder / "scenes/main.toml", scene);
}

} // namespace

Figures measure_check(const ServerTrial& trial) {
    const bool is_broken = trial.workload == "check_broken";
    const TemporaryFolder project;
    write_project(project.path(), trial.count, is_broken);

    const Stopwatch stopwatch;
    const Diagnostics problems = Runtime({.project = project.path(), .workers = 0}).check();
    const double seconds = stopwatch.seconds();
    if (is_broken ? std::ssize(problems) < trial.count : !problems.empty()) throw LoadError(problems);
    return {{"time", seconds}, {"peak", peak_resident_bytes()}};
}

} // namespace tutti::bench
