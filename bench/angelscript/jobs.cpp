// One queue behind a mutex, a mutex in each object, and properties as native accessors.
#include "angelscript/engine.h"
#include "angelscript/workloads.h"
#include "contender/files.h"
#include "contender/meters.h"
#include "contender/transfers.h"

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>

namespace tutti::bench {
namespace {

/// Has a cache line to itself, so that workers on different critters do not slow each other.
class alignas(64) Critter {
public:
    void add_reference() { references_.fetch_add(1, std::memory_order_relaxed); }
    void release() {
        if (references_.fetch_sub(1, std::memory_order_acq_rel) == 1) delete this;
    }
    int gold() const { return gold_; }
    void set_gold(int gold) { gold_ = gold; }

    std::mutex mutex;

private:
    std::atomic<int> references_ = 1;
    int gold_ = 0;
};

/// Holds a reference to each.
struct Job {
    Critter* payer;
    Critter* payee;
};

template <class T>
class SharedQueue {
public:
    void push(T item) {
        const std::scoped_lock lock(mutex_);
        items_.push_back(item);
    }
    std::optional<T> pop() {
        const std::scoped_lock lock(mutex_);
        if (items_.empty()) return std::nullopt;
        const T item = items_.front();
        items_.pop_front();
        return item;
    }

private:
    std::mutex mutex_;
    std::deque<T> items_;
};

/// Never runs dry, being made with a context for each worker. The last one given back is the warmest.
class ContextPool {
public:
    ContextPool(asIScriptEngine& engine, int size) {
        for (int i = 0; i < size; ++i) idle_.push_back(engine.CreateContext());
    }
    ~ContextPool() {
        for (asIScriptContext* context : idle_) context->Release();
    }

    asIScriptContext& take() {
        const std::scoped_lock lock(mutex_);
        asIScriptContext* context = idle_.back();
        idle_.pop_back();
        return *context;
    }
    void give_back(asIScriptContext& context) {
        const std::scoped_lock lock(mutex_);
        idle_.push_back(&context);
    }

private:
    std::mutex mutex_;
    std::vector<asIScriptContext*> idle_;
};

asIScriptFunction& compile_transfer(asIScriptEngine& engine) {
    require(engine.RegisterObjectType("Critter", 0, asOBJ_REF));
    require(engine.RegisterObjectBehaviour("Critter", asBEHAVE_ADDREF, "void f()", asMETHOD(Critter, add_reference),
                                           asCALL_THISCALL));
    require(engine.RegisterObjectBehaviour("Critter", asBEHAVE_RELEASE, "void f()", asMETHOD(Critter, release),
                                           asCALL_THISCALL));
    require(engine.RegisterObjectMethod("Critter", "int get_Gold() const property", asMETHOD(Critter, gold),
                                        asCALL_THISCALL));
    require(engine.RegisterObjectMethod("Critter", "void set_Gold(int) property", asMETHOD(Critter, set_gold),
                                        asCALL_THISCALL));

    asIScriptModule* module = engine.GetModule("jobs", asGM_ALWAYS_CREATE);
    require(module->AddScriptSection("transfer.as", read_file(server_workload_path("plain/transfer.as")).c_str()));
    require(module->Build());
    return *module->GetFunctionByName("Transfer");
}

/// A failure shows in the gold.
void run(const Job& job, asIScriptFunction& transfer, asIScriptContext& context) {
    const std::scoped_lock lock(job.payer->mutex, job.payee->mutex);
    context.Prepare(&transfer);
    // Unlike SetArgObject, this hands the job's references over instead of counting two more.
    context.SetArgAddress(0, job.payer);
    context.SetArgAddress(1, job.payee);
    context.Execute();
}

void work_with_pool(SharedQueue<Job>& jobs, asIScriptFunction& transfer, ContextPool& contexts) {
    while (const std::optional<Job> job = jobs.pop()) {
        asIScriptContext& context = contexts.take();
        run(*job, transfer, context);
        contexts.give_back(context);
    }
}

void work_with_one_context(SharedQueue<Job>& jobs, asIScriptFunction& transfer, ContextPool& contexts) {
    asIScriptContext& context = contexts.take();
    while (const std::optional<Job> job = jobs.pop()) run(*job, transfer, context);
    contexts.give_back(context);
}

Figures measure_jobs(const ServerTrial& trial, decltype(work_with_pool) work) {
    require(asPrepareMultithread());
    const Engine engine = make_engine();
    asIScriptFunction& transfer = compile_transfer(*engine);
    ContextPool contexts(*engine, trial.workers);
    std::vector<Critter*> critters(kCritters);
    for (Critter*& critter : critters) critter = new Critter;

    const std::vector<Transfer> transfers = make_transfers(trial.pairs, trial.count);
    SharedQueue<Job> jobs;
    const double queueing = seconds_of([&] {
        for (const auto& [payer, payee] : transfers) {
            critters[payer]->add_reference();
            critters[payee]->add_reference();
            jobs.push({critters[payer], critters[payee]});
        }
    });
    const double running = seconds_of([&] {
        std::vector<std::jthread> workers(trial.workers);
        for (std::jthread& worker : workers)
            worker = std::jthread([&] {
                work(jobs, transfer, contexts);
                asThreadCleanup();
            });
    });

    std::vector<int> gold;
    for (Critter* critter : critters) {
        gold.push_back(critter->gold());
        critter->release();
    }
    check_gold(transfers, gold);
    return {{"job", running / trial.count}, {"queueing", queueing / trial.count}};
}

} // namespace

Figures measure_pooled_contexts(const ServerTrial& trial) { return measure_jobs(trial, work_with_pool); }
Figures measure_kept_contexts(const ServerTrial& trial) { return measure_jobs(trial, work_with_one_context); }

} // namespace tutti::bench
