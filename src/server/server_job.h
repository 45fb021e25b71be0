#pragma once

#include "core/fast_heap.h"
#include "jobs/scheduler.h"
#include "server/cover.h"

namespace tutti {
inline namespace server {

class Entry;
class Worker;
struct Waiter;

/// One top-level entry, which a worker begins once it has the job's cover. Each of `run` and `discard` ends the
/// worker's ownership of the job.
class ServerJob : public Job, public OnFastHeap {
public:
    /// The job keeps them alive.
    virtual EntitySet wanted() const { return {}; }
    void prefetch() const final {
        for (const Entity* entity : wanted()) __builtin_prefetch(entity, 1);
    }
    /// Without `is_granted`, one of the wanted entities is destroyed and nothing is covered.
    virtual void run(Entry& entry, bool is_granted) = 0;
    /// It will never run.
    virtual void discard() = 0;

    Waiter* waiter = nullptr; ///< While it has a place in the waiting room.

protected:
    ~ServerJob() = default;
};

} // namespace server
} // namespace tutti
