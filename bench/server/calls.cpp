#include "contender/meters.h"
#include "server/strict_server.h"
#include "server/workloads.h"

namespace tutti::bench {

Figures measure_calls(const ServerTrial& trial) {
    Figures figures;
    std::string operation;
    Stopwatch stopwatch;

    Extensions natives;
    natives.function("int32 Bench::Next(int32 number)", [](int number) { return number + 1; });
    natives.function("void Bench::Begin(string operation)", [&](std::string_view name) {
        operation = name;
        stopwatch = {};
    });
    natives.function("void Bench::End(bool isRight)", [&](bool is_right) {
        figures[operation] = stopwatch.seconds() / trial.count;
        if (!is_right) throw Error("a wrong result: " + operation);
    });
    StrictServer("calls", trial, std::move(natives)).run();
    return figures;
}

} // namespace tutti::bench
