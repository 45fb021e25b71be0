// What `run` and `edit` have in common: frames in real time, until a signal.
#pragma once

#include <tutti/inspector.h>

#include <csignal>

namespace tutti::cli {

/// The first signal asks for an orderly shutdown. A second one finds the default action, and ends the process.
void catch_interrupts(std::initializer_list<int> signals = {SIGINT, SIGTERM});
bool is_interrupted();

void announce(const Inspector& inspector);

/// Calls `step` each `period` with the time that has passed. The time between goes to the inspector, if there is one.
void run_in_real_time(double period, Inspector* inspector, const std::function<void(double seconds)>& step,
                      const std::function<bool()>& goes_on);

} // namespace tutti::cli
