#include "server/lifecycle.h"

#include "jobs/pool.h"
#include "server/events.h"
#include "server/world/destruction.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

void clear_property_callbacks(Catalog& catalog) {
    for (EntityType& type : catalog.entity_types)
        for (Property& property : type.properties) {
            property.getter = {};
            std::exchange(property.transformers, {}).clear();
            std::exchange(property.reactions, {}).clear();
        }
}

} // namespace

Lifecycle::Lifecycle(Instance& instance, std::size_t workers, double entry_seconds,
                     std::vector<std::function<void()>> exits)
    : instance_(instance), exits_(std::move(exits)), workers_(make_workers(instance, workers)),
      watchdog_(pulses(), entry_seconds) {}

Lifecycle::~Lifecycle() {
    shut_down();
    discard_jobs(workers_.front()); // A host may have queued more since.
}

std::deque<Worker> Lifecycle::make_workers(Instance& instance, std::size_t count) {
    std::deque<Worker> workers;
    for (std::size_t index = 0; index < count; ++index) workers.emplace_back(instance, index);
    return workers;
}

std::vector<Pulse*> Lifecycle::pulses() {
    std::vector<Pulse*> all;
    for (Worker& worker : workers_) all.push_back(&worker.pulse);
    return all;
}

bool Lifecycle::start() {
    if (instance_.stage != Stage::Baked) return has_started_;
    Worker& worker = workers_.front();
    worker.cover.is_world = true;
    worker.act([&] { has_started_ = initialise_modules(worker) && fire_start_events(worker); });
    if (!has_started_) shut_down();
    return has_started_;
}

bool Lifecycle::initialise_modules(Worker& worker) {
    instance_.stage = Stage::Modules;
    if (!instance_.scripts.start(worker, workers_.size())) return false;

    std::vector<Callback*> functions;
    for (const Ref<Callback>& callback : instance_.scripts.functions())
        if (callback->function()->role == Role::ModuleInit) functions.push_back(callback.get());
    std::ranges::stable_sort(functions, {}, [](const Callback* each) { return each->function()->priority; });
    for (Callback* function : functions) {
        if (Entry(worker, false).call_and_report(*function, {}) == Ending::Returned) continue;
        instance_.reporter.note(Severity::Error, fmt::format("start-up failed in {}", function->function()->name));
        return false;
    }
    instance_.scripts.freeze_globals();
    return true;
}

bool Lifecycle::fire_start_events(Worker& worker) {
    instance_.stage = Stage::Starting;
    const Builtins& builtins = instance_.builtins;
    for (const Event* event : {&builtins.init, &builtins.generate_world, &builtins.start}) {
        if (announce(worker, *event) != EventResult::StopChain) continue;
        instance_.reporter.note(Severity::Error, fmt::format("start-up failed in Game.{}", event->signature.name));
        return false;
    }
    return true;
}

bool Lifecycle::run() {
    if (!start()) return false;
    if (instance_.stage == Stage::Starting) {
        instance_.stage = Stage::Running;
        workers_.front().cover.is_world = false;
        Pool(static_cast<int>(workers_.size()) - 1).on_every_thread([this](std::size_t index) {
            Worker& worker = workers_[index];
            worker.act([&] { worker.serve(); });
        });
        shut_down();
    }
    return !instance_.has_failed;
}

void Lifecycle::shut_down() {
    if (instance_.stage == Stage::Baked || instance_.stage == Stage::TearingDown) return;
    Worker& worker = workers_.front();
    worker.cover.is_world = true;
    worker.act([&] {
        instance_.stage = Stage::Finishing;
        discard_jobs(worker);
        if (has_started_) announce(worker, instance_.builtins.finish);

        instance_.stage = Stage::TearingDown;
        discard_jobs(worker);
        clear_property_callbacks(instance_.catalog);
        end_all_entities(worker);
        for (const std::function<void()>& clean_up : exits_) clean_up();
        instance_.scripts.shut_down(worker);
    });
}

/// A destructor that this runs may queue more.
void Lifecycle::discard_jobs(Worker& worker) {
    for (bool found_any = true; found_any;) {
        std::vector<ServerJob*> jobs = instance_.waiting.take_all();
        for (Job* job : instance_.scheduler.take_all()) jobs.push_back(static_cast<ServerJob*>(job));
        for (ServerJob* job : jobs) {
            worker.pulse.begin_slice();
            job->discard();
        }
        found_any = !jobs.empty();
    }
}

} // namespace server
} // namespace tutti
