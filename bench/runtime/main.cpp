// tutti as a contender, through its public API alone.
#include "contender/contender.h"
#include "runtime/allocation_count.h"

#include <tutti/tutti.h>

#include <iostream>

namespace tutti::bench {
namespace {

// Standard output carries the measurement.
void log_problems(std::span<const LogLine> lines) {
    for (const LogLine& line : lines)
        if (line.severity >= Severity::Warning) std::cerr << to_string(line) << '\n';
}

class Host final : public Contender {
public:
    explicit Host(const Trial& trial)
        : groups_(trial.scene.groups), runtime_({.project = trial.scene.project, .workers = trial.workers}),
          world_(runtime_.load({.scene = trial.scene.file, .first_delta = kDelta, .log = log_problems})) {}

    void step() override {
        const std::uint64_t before = allocation_count();
        world_->step(kDelta);
        frame_allocations_ += allocation_count() - before;
    }

    Checksums checksums() override {
        std::map<std::string, std::vector<Node*>> members;
        for (Node* node : world_->root()->children())
            members[node->name().substr(0, node->name().rfind('_'))].push_back(node);

        Checksums sums;
        for (const Group& group : groups_) sums[group.name] = checksum(members[group.name], group.script);
        return sums;
    }

    Faults faults() const override {
        const WorldStats stats = world_->stats();
        return {stats.script_errors, stats.trace_flushes, stats.blacklistings};
    }

    std::map<std::string, double> counters() const override {
        const WorldStats stats = world_->stats();
        return {
            {"allocations", frame_allocations_},
            {"suspensions", stats.suspensions},
            {"script_heap_bytes", stats.script_heap_bytes},
            {"traces", stats.traces},
            {"serial_seconds", stats.serial_seconds},
            {"parallel_seconds", stats.parallel_seconds},
            {"longest_job_seconds", stats.longest_job_seconds},
        };
    }

private:
    Checksum checksum(const std::vector<Node*>& nodes, const std::string& script) {
        Checksum sum;
        for (Node* node : nodes) add_transform(sum, node->get("position").as<Vec3>(), node->get("rotation").as<Quat>());
        for (const Variable& variable : runtime_.schema(script).variables) {
            if (!variable.initial.is_numeric() || variable.path.find('/') != std::string::npos) continue;
            for (Node* node : nodes) sum.variables += node->get(variable.path).number();
        }
        return sum;
    }

    std::vector<Group> groups_;
    Runtime runtime_;
    std::unique_ptr<World> world_;
    std::uint64_t frame_allocations_ = 0;
};

} // namespace
} // namespace tutti::bench

int main(int argc, char** argv) { return tutti::bench::run_trial<tutti::bench::Host>(argc, argv); }
