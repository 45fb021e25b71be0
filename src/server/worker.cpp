#include "server/worker.h"

#include "core/scoped.h"

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

constexpr std::uint32_t kJobsBetweenCollections = 64;

} // namespace

Worker::Worker(Instance& instance, std::size_t index)
    : instance(instance), index(index), cover(index, instance.waiting) {}

void Worker::act(const std::function<void()>& action) {
    const Scoped identity(on_this_thread, this);
    action();
}

void Worker::serve() {
    std::uint32_t jobs = 0;
    do {
        while (Job* job = instance.scheduler.next(index)) {
            run(static_cast<ServerJob&>(*job));
            if (++jobs % kJobsBetweenCollections == 0) instance.scripts.collect_garbage(*this, false);
        }
        instance.scripts.collect_garbage(*this, true);
    } while (instance.scheduler.sleep());
}

void Worker::run(ServerJob& job) {
    Entry entry(*this);
    Cover::Answer answer = Cover::Answer::Granted;
    if (const EntitySet wanted = job.wanted(); job.waiter || !wanted.empty()) {
        answer = cover.replace(wanted, job.waiter ? Cover::Manners::InTurn : Cover::Manners::AfterWaiters);
        if (answer == Cover::Answer::Busy) return instance.waiting.wait(job, index);
        if (job.waiter) instance.waiting.leave(job, index);
    }
    job.run(entry, answer == Cover::Answer::Granted);
}

bool Worker::end_running(Fiber& fiber, Fiber* outer) {
    if (pulse.leave(outer)) return true;
    // An abort ends every entry of the stack, so no dispatcher can pass it on.
    if (pulse.claim_report()) instance.reporter.report_exception(describe_fault(pulse.describe_abort(), fiber));
    return false;
}

LogLine Worker::describe_fault(std::string text, const Fiber& fiber) const {
    LogLine line{.text = std::move(text)};
    fiber.trace(line);
    for (const Entry* entry = entry_; entry; entry = entry->outer_)
        if (entry->fiber_ && entry->fiber_ != &fiber) entry->fiber_->trace(line);
    return line;
}

void Worker::require_room_to_nest() const {
    if (entry_->depth_ >= Entry::kDeepest)
        throw Error(
            fmt::format("nesting too deep: events, setters and other callbacks nest at most {} deep", Entry::kDeepest));
}

void require_exists(const Entity& entity) {
    if (entity.is_destroyed()) throw Error(fmt::format("entity destroyed: {} no longer exists", entity.describe()));
}

void Worker::refuse_access(const Entity& entity) {
    require_exists(entity);
    throw Error(fmt::format("uncovered access to {}: call Game.{} first", entity.describe(),
                            entity.is_under_game ? "Lock" : "Sync with it"));
}

void Worker::lock_game() {
    ++entry_->game_lock_holds;
    if (game_lock_holds_++ > 0) return;
    if (!instance.game_lock.try_lock()) pulse.while_blocked([this] { instance.game_lock.lock(); });
    // As its holder, this worker covers the inner entities of Game.
    instance.game->lock.holder.store(static_cast<std::uint16_t>(index + 1), std::memory_order_relaxed);
}

void Worker::unlock_game(int holds) {
    entry_->game_lock_holds -= holds;
    game_lock_holds_ -= holds;
    if (game_lock_holds_ > 0) return;
    instance.game->lock.holder.store(0, std::memory_order_relaxed);
    instance.game_lock.unlock();
}

Instant Worker::frame_time() {
    if (!frame_time_) frame_time_ = current_time();
    return *frame_time_;
}

} // namespace server
} // namespace tutti
