// What entities and scripts cost while they only wait.
#include "contender/meters.h"
#include "server/strict_server.h"
#include "server/workloads.h"

#include <atomic>
#include <thread>

namespace tutti::bench {
namespace {

using namespace std::chrono_literals;

/// The processor time of one second, once the workers have had time to start and find nothing.
double watch_idle_second() {
    std::this_thread::sleep_for(100ms);
    const Stopwatch stopwatch;
    std::this_thread::sleep_for(1s);
    return stopwatch.processor_seconds();
}

} // namespace

Figures measure_entities(const ServerTrial& trial) {
    Figures figures;
    Stopwatch shutdown;
    Extensions natives;
    natives.function("void Bench::ShutdownBegins()", [&] { shutdown = {}; });
    {
        StrictServer server("entities", trial, std::move(natives));
        figures["creation"] = seconds_of([&] { server.start(); });
        const std::jthread watcher([&] {
            figures["idle"] = watch_idle_second();
            server->invoke("CheckAndQuit");
        });
        server.run();
    }
    figures["shutdown"] = shutdown.seconds();
    figures["peak"] = peak_resident_bytes();
    return figures;
}

Figures measure_suspended(const ServerTrial& trial) {
    std::atomic<int> woken = 0;
    Extensions natives;
    natives.function("void Bench::Woke()", [&] { ++woken; });
    StrictServer server("suspended", trial, std::move(natives));

    // No script resumes before the workers start.
    const double bytes_before = resident_bytes();
    const double starting = seconds_of([&] { server.start(); });
    const double bytes = resident_bytes() - bytes_before;
    if (woken > 0) throw std::runtime_error("a script did not suspend");

    server.run();
    if (woken != trial.count) throw std::runtime_error("a script did not resume");
    return {{"memory", bytes / trial.count}, {"start", starting / trial.count}};
}

} // namespace tutti::bench
