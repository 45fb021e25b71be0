#include "contender/server_trial.h"

#include "contender/reply.h"

#include <nlohmann/json.hpp>

namespace tutti::bench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ServerTrial, workload, count, workers, pairs)

int run_server_trial(int argc, char** argv, std::initializer_list<ServerWorkload> workloads) {
    return reply(argc, argv, [&](const std::string& request) {
        const auto trial = nlohmann::json::parse(request).get<ServerTrial>();
        for (const ServerWorkload& workload : workloads)
            if (workload.name == trial.workload) return nlohmann::json(workload.measure(trial)).dump();
        throw std::runtime_error("there is no workload \"" + trial.workload + '"');
    });
}

std::filesystem::path server_workload_path(std::string_view name) {
    return std::filesystem::path(TUTTI_BENCH_WORKLOADS) / "server" / name;
}

std::string encode(const ServerTrial& trial) { return nlohmann::json(trial).dump(); }
Figures decode_figures(const std::string& text) { return nlohmann::json::parse(text).get<Figures>(); }

} // namespace tutti::bench
