// A section measures the scenes that the runner wants and prints a report. With none wanted, it prints nothing.
#pragma once

#include "driver/runner.h"

namespace tutti::bench {

void run_ticks(Runner& runner);
void run_untuned(Runner& runner);
void run_variety(Runner& runner);
void run_steadiness(Runner& runner);
void run_load(Runner& runner);
void run_allocations(Runner& runner);
void run_dormant(Runner& runner);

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
};

} // namespace tutti::bench
