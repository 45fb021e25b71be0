#pragma once

#include "server/server_job.h"

#include <map>
#include <unordered_map>

namespace tutti {
inline namespace server {

/// Jobs whose cover was busy, served first come, first served among those that conflict.
///
/// A job queues at each entity that it wants, and at their ancestors. It holds nothing, but the `wanted` bits that it
/// sets turn newcomers away. When it is first everywhere and all is free, it is posted, and it keeps its place until
/// it has its cover. In each call, `worker` is the caller.
class WaitingRoom {
public:
    explicit WaitingRoom(Scheduler& scheduler) : scheduler_(scheduler) {}

    /// For a new job, or one that was woken and found its cover busy after all.
    void wait(ServerJob& job, std::size_t worker);
    /// For a woken job that has its answer.
    void leave(ServerJob& job, std::size_t worker);

    /// The entity has lost its holder or a visitor.
    void wake_for(Entity& entity, std::size_t worker);
    /// The entity has moved or is destroyed.
    void reconsider(Entity& entity, std::size_t worker);

    /// Once the workers have left: forgets all jobs, and returns those that are not in the scheduler too.
    std::vector<ServerJob*> take_all();

private:
    using Ticket = std::uint64_t;
    struct Queue {
        std::map<Ticket, Waiter*> itself, below;
    };

    void enqueue(Waiter& waiter);
    void mark(Waiter& waiter, Entity& entity, EntityLock::Wanted what);
    void dequeue(Waiter& waiter);
    void wake_queue(Entity& entity, std::size_t worker);
    void wake_if_next(Waiter& waiter, std::size_t worker);
    bool is_next(const Waiter& waiter) const;

    Scheduler& scheduler_;
    std::mutex mutex_;
    std::unordered_map<const Entity*, Queue> queues_;
    Ticket last_ticket_ = 0;
};

} // namespace server
} // namespace tutti
