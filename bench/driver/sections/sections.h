// A section measures the scenes that the runner wants and prints a report. With none wanted, it prints nothing.
#pragma once

#include "driver/runner.h"

namespace tutti::bench {

/// Two measurements of the same thing can differ by this much.
inline constexpr double kNoise = 1.1;

/// The scenes of the section "jobs": how the two critters of a job are chosen.
inline constexpr const char* kPairs[] = {"random", "disjoint", "one"};

void run_ticks(Runner& runner);
void run_untuned(Runner& runner);
void run_variety(Runner& runner);
void run_steadiness(Runner& runner);
void run_load(Runner& runner);
void run_allocations(Runner& runner);
void run_dormant(Runner& runner);
void run_scaling(Runner& runner);
void run_contention(Runner& runner);
void run_sleepers(Runner& runner);
void run_churn(Runner& runner);
void run_growth(Runner& runner);
void run_physics(Runner& runner);
void run_reload(Runner& runner);
void run_editing(Runner& runner);
void run_inspector(Runner& runner);
void run_jobs(Runner& runner);
void run_entities(Runner& runner);
void run_suspended(Runner& runner);
void run_bake(Runner& runner);
void run_check(Runner& runner);
void run_calls(Runner& runner);

/// For a section that has no scenes, so that naming any leaves it out. Returns whether it is to run.
bool begin_section(const Runner& runner, std::string_view heading);
ServerEntry on_tutti(const Runner& runner, const char* workload, int count);
/// Judges whether what `scene` has beside 10,000 idle ticks costs a frame anything.
void compare_with_idle(Runner& runner, const Scene& scene);

struct Section {
    const char* name;
    const char* summary;
    void (*run)(Runner&);
};

inline constexpr Section kSections[] = {
    {"ticks", "the eight workloads and their mix, on the baseline, tutti and plain C++", run_ticks},
    {"untuned", "scripts that tutti is not tuned to", run_untuned},
    {"variety", "one scene of 100 different script files", run_variety},
    {"steadiness", "the slowest of ten runs against their median", run_steadiness},
    {"load", "time and memory to load 100,000 chasers", run_load},
    {"allocations", "C++ heap allocations in steady frames", run_allocations},
    {"dormant", "the cost of 100,000 nodes that do not tick", run_dormant},
    {"scaling", "what workers gain, with each scene's serial share and largest job", run_scaling},
    {"contention", "10,000 nodes that write to one", run_contention},
    {"sleeping", "the cost of 100,000 sleeping tasks", run_sleepers},
    {"spawning", "1,000 spawns and removals a frame, for 10,000 frames", run_churn},
    {"growth", "load time and frame time at ten times the nodes", run_growth},
    {"physics", "10,000 scripted bodies, rays and sleepers, against Jolt alone", run_physics},
    {"reload", "the time of a hot reload, and speed and memory after 500", run_reload},
    {"editing", "opening, editing, saving and playing scenes of up to 100,000 tables", run_editing},
    {"inspector", "what the inspector adds to a frame", run_inspector},
    {"jobs", "a server's jobs on one and two workers, against the usual embedding of AngelScript", run_jobs},
    {"entities", "a server with 1,000,000 critters that wait for a time event", run_entities},
    {"suspended", "the memory of 100,000 server scripts in Yield", run_suspended},
    {"bake", "a bake of 50,000 lines, against AngelScript's own compile", run_bake},
    {"check", "tutti check, and with it the source pass, on up to 20,000 Lua files", run_check},
    {"calls", "the time of each common operation of a server script", run_calls},
};

} // namespace tutti::bench
