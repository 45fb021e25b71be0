#include "contender/meters.h"
#include "contender/transfers.h"
#include "server/strict_server.h"
#include "server/workloads.h"

namespace tutti::bench {
namespace {

class JobRun {
public:
    explicit JobRun(const ServerTrial& trial)
        : trial_(trial), transfers_(make_transfers(trial.pairs, trial.count)), server_("jobs", trial, natives()) {}

    Figures measure() {
        Figures figures;
        server_.start();
        if (trial_.workload == "invoke") figures["queueing"] = seconds_of([&] { queue_calls(); }) / trial_.count;

        stopwatch_ = {};
        server_.run();
        check_gold(transfers_, gold_);
        figures["job"] = seconds_ / trial_.count;
        return figures;
    }

private:
    Extensions natives() {
        Extensions natives;
        natives.function("int32 Bench::Critters()", [] { return kCritters; });
        natives.function("void Bench::Enlist(Critter cr)", [this](EntityRef critter) { critters_.push_back(critter); });
        natives.function("Critter Bench::Payer(int32 job)",
                         [this](int job) { return critters_[transfers_[job].payer]; });
        natives.function("Critter Bench::Payee(int32 job)",
                         [this](int job) { return critters_[transfers_[job].payee]; });
        natives.function("void Bench::Finish()", [this] { finish(); });
        return natives;
    }

    void queue_calls() {
        for (const auto& [payer, payee] : transfers_) server_->invoke("Transfer", {critters_[payer], critters_[payee]});
    }

    /// Runs once the workers have found no job left, and before any entity ends.
    void finish() {
        seconds_ = stopwatch_.seconds();
        for (const EntityRef& critter : critters_) gold_.push_back(ValueTraits<int>::from(critter.get("Gold")));
        critters_.clear();
    }

    ServerTrial trial_;
    std::vector<Transfer> transfers_;
    StrictServer server_;
    std::vector<EntityRef> critters_;
    Stopwatch stopwatch_;
    double seconds_ = 0;
    std::vector<int> gold_;
};

} // namespace

Figures measure_jobs(const ServerTrial& trial) { return JobRun(trial).measure(); }

} // namespace tutti::bench
