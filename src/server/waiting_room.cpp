#include "server/waiting_room.h"

#include <algorithm>
#include <set>

namespace tutti {
inline namespace server {

struct Waiter {
    struct Mark {
        Entity* entity;
        EntityLock::Wanted what;
    };

    ServerJob& job;
    std::uint64_t ticket;
    std::vector<Mark> marks;
    bool is_woken = false;
};

void WaitingRoom::wait(ServerJob& job, std::size_t worker) {
    const std::scoped_lock lock(mutex_);
    if (!job.waiter) {
        job.waiter = new Waiter{job, ++last_ticket_};
        enqueue(*job.waiter);
    }
    job.waiter->is_woken = false;
    // Its cover may have come free before the bits were there to be seen.
    wake_if_next(*job.waiter, worker);
}

void WaitingRoom::leave(ServerJob& job, std::size_t worker) {
    const std::scoped_lock lock(mutex_);
    const std::unique_ptr<Waiter> waiter(std::exchange(job.waiter, nullptr));
    dequeue(*waiter);
    // Those behind a job that has its cover are woken when it lets go.
    if (std::ranges::any_of(job.wanted(), &Entity::is_destroyed))
        for (const Waiter::Mark& mark : waiter->marks) wake_queue(*mark.entity, worker);
}

void WaitingRoom::wake_for(Entity& entity, std::size_t worker) {
    const std::scoped_lock lock(mutex_);
    wake_queue(entity, worker);
}

void WaitingRoom::reconsider(Entity& entity, std::size_t worker) {
    const std::scoped_lock lock(mutex_);
    const auto queue = queues_.find(&entity);
    if (queue == queues_.end()) return;
    std::map<Ticket, Waiter*> waiters = queue->second.itself;
    waiters.insert(queue->second.below.begin(), queue->second.below.end());

    std::set<Entity*> relieved;
    for (const auto& [ticket, waiter] : waiters) {
        dequeue(*waiter);
        for (const Waiter::Mark& mark : std::exchange(waiter->marks, {})) relieved.insert(mark.entity);
        enqueue(*waiter);
    }
    for (const auto& [ticket, waiter] : waiters) wake_if_next(*waiter, worker);
    for (Entity* former : relieved) wake_queue(*former, worker);
}

/// Each bit is set before the next parent is read, and a mover reads the bits after it has changed the parent. So
/// either the path is the new one, or the mover comes to reconsider it.
void WaitingRoom::enqueue(Waiter& waiter) {
    for (Entity* wanted : waiter.job.wanted()) {
        mark(waiter, *wanted, EntityLock::Itself);
        Entity& anchor = anchor_of(*wanted);
        mark(waiter, anchor, EntityLock::Itself);
        for (Entity* above = anchor.parent; above; above = above->parent) mark(waiter, *above, EntityLock::Below);
    }
}

void WaitingRoom::mark(Waiter& waiter, Entity& entity, EntityLock::Wanted what) {
    Queue& queue = queues_[&entity];
    if (!(what == EntityLock::Itself ? queue.itself : queue.below).emplace(waiter.ticket, &waiter).second) return;
    waiter.marks.push_back({&entity, what});
    entity.lock.wanted |= what;
}

void WaitingRoom::dequeue(Waiter& waiter) {
    for (const auto [entity, what] : waiter.marks) {
        Queue& queue = queues_.at(entity);
        auto& line = what == EntityLock::Itself ? queue.itself : queue.below;
        line.erase(waiter.ticket);
        if (line.empty()) entity->lock.wanted &= static_cast<std::uint8_t>(~what);
        if (queue.itself.empty() && queue.below.empty()) queues_.erase(entity);
    }
}

void WaitingRoom::wake_queue(Entity& entity, std::size_t worker) {
    const auto found = queues_.find(&entity);
    if (found == queues_.end()) return;
    const auto& [itself, below] = found->second;
    if (!itself.empty()) wake_if_next(*itself.begin()->second, worker);
    // The rest stand behind that one. They are posted last first, since each goes to the front.
    const auto end = itself.empty() ? below.end() : below.lower_bound(itself.begin()->first);
    for (auto next = std::make_reverse_iterator(end); next != below.rend(); ++next) wake_if_next(*next->second, worker);
}

void WaitingRoom::wake_if_next(Waiter& waiter, std::size_t worker) {
    if (waiter.is_woken || !is_next(waiter)) return;
    waiter.is_woken = true;
    scheduler_.post_urgently(worker, waiter.job);
}

bool WaitingRoom::is_next(const Waiter& waiter) const {
    if (std::ranges::any_of(waiter.job.wanted(), &Entity::is_destroyed)) return true;
    const auto has_earlier = [&](const auto& line) { return !line.empty() && line.begin()->first < waiter.ticket; };
    return std::ranges::none_of(waiter.marks, [&](const Waiter::Mark& mark) {
        const Queue& queue = queues_.at(mark.entity);
        if (has_earlier(queue.itself) || mark.entity->lock.holder != 0) return true;
        return mark.what == EntityLock::Itself && (has_earlier(queue.below) || mark.entity->count_visitors() != 0);
    });
}

std::vector<ServerJob*> WaitingRoom::take_all() {
    std::map<Ticket, Waiter*> waiters;
    for (const auto& [entity, queue] : queues_) waiters.insert(queue.itself.begin(), queue.itself.end());
    std::vector<ServerJob*> jobs;
    for (const auto& [ticket, each] : waiters) {
        const std::unique_ptr<Waiter> waiter(std::exchange(each->job.waiter, nullptr));
        dequeue(*waiter);
        if (!waiter->is_woken) jobs.push_back(&waiter->job);
    }
    return jobs;
}

} // namespace server
} // namespace tutti
