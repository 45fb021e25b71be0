#include "contender/meters.h"

#include <ctime>
#include <fstream>

namespace tutti::bench {
namespace {

// getrusage would include what the parent held when it started this process.
double status_bytes(std::string_view label) {
    std::ifstream status("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; status >> word;)
        if (word == label && status >> kibibytes) return kibibytes * 1024;
    throw std::runtime_error("cannot read this process's memory use");
}

} // namespace

double Stopwatch::processor_clock() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double resident_bytes() { return status_bytes("VmRSS:"); }
double peak_resident_bytes() { return status_bytes("VmHWM:"); }

} // namespace tutti::bench
