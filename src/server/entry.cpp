#include "server/worker.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {

Entry::Entry(Worker& worker, bool may_suspend)
    : worker(worker), may_suspend(may_suspend), outer_(worker.entry_), depth_(outer_->depth_ + 1) {
    if (depth_ == 1) {
        worker.pulse.begin_slice();
        worker.frame_time_.reset();
    } else {
        worker.require_room_to_nest();
    }
    outer_level_ = worker.cover.push();
    worker.entry_ = this;
}

Entry::~Entry() {
    if (game_lock_holds > 0) worker.unlock_game(game_lock_holds);
    if (!outer_) return;
    worker.cover.pop(outer_level_);
    worker.entry_ = outer_;
    if (!suspended_) return;

    Instance& instance = worker.instance;
    if (!suspended_->wanted().empty())
        instance.waiting.wait(*suspended_, worker.index);
    else if (suspended_->delay > Timespan::zero())
        worker.post_at(current_time() + suspended_->delay, *suspended_);
    else if (depth_ == 1 && instance.stage == Stage::Running)
        instance.scheduler.post_on_leaving(worker.index, *suspended_);
    else
        instance.scheduler.post(worker.index, *suspended_);
}

Ending Entry::call(Callback& callback, std::span<Value> arguments, Value* result) {
    if (worker.pulse.is_overdue()) return Ending::Failed;
    Fiber& fiber = callback.prepare(worker, arguments);
    Ending ending = run_slice(fiber);
    if (ending == Ending::Suspended) return ending;

    try {
        fiber.collect(arguments, ending == Ending::Returned ? result : nullptr);
    } catch (const Error& refusal) {
        const ScriptFunction& function = *callback.function();
        if (!fault)
            fault = std::make_unique<LogLine>(
                LogLine{.text = refusal.what(), .file = function.file, .line = function.line});
        ending = Ending::Failed;
    }
    if (ending == Ending::Returned)
        fiber.recycle(worker);
    else
        fiber.discard();
    return ending;
}

Ending Entry::call_and_report(Callback& callback, std::span<Value> arguments, Value* result) {
    const Ending ending = call(callback, arguments, result);
    if (fault) report_fault();
    return ending;
}

void Entry::resume(Fiber& fiber) {
    const Ending ending = run_slice(fiber);
    if (ending == Ending::Returned) fiber.recycle(worker);
    if (ending == Ending::Failed) fiber.discard();
    if (fault) report_fault();
}

Ending Entry::run_slice(Fiber& fiber) {
    Fiber* const outer = worker.pulse.enter(fiber);
    fiber_ = &fiber;
    const Ending ending = fiber.execute();
    fiber_ = nullptr;
    if (!worker.end_running(fiber, outer)) return Ending::Failed;
    if (ending == Ending::Suspended) suspended_ = &fiber;
    if (ending == Ending::Failed) fault = std::make_unique<LogLine>(worker.describe_fault(fiber.exception(), fiber));
    return ending;
}

void Entry::report_fault() { worker.instance.reporter.report_exception(std::move(*std::exchange(fault, nullptr))); }

void Entry::suspend(Timespan delay, EntitySet awaited) {
    if (!may_suspend || !fiber_)
        throw Error("cannot suspend here: the engine needs the outcome of this call. Start a time event instead");
    fiber_->delay = delay;
    if (!awaited.empty()) fiber_->await(awaited);
    fiber_->suspend();
}

void Fiber::run(Entry& entry, bool is_granted) {
    was_granted_ = is_granted;
    if (!awaited_.empty()) await({});
    entry.resume(*this);
}

void Fiber::await(EntitySet entities) {
    for (Entity* entity : entities) entity->retain();
    for (Entity* entity : awaited_) entity->release();
    awaited_.assign(entities.begin(), entities.end());
}

void Fiber::require_granted() const {
    if (!was_granted_) throw Error("entity destroyed while Sync waited for it");
}

} // namespace server
} // namespace tutti
