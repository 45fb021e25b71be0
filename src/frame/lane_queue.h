#pragma once

#include "frame/roster.h"

namespace tutti {

/// A queue that all lanes add to at once, in an order that timing cannot change: what a round adds is kept apart by
/// lane and merged, in lane order, when the round ends.
template <class T>
class LaneQueue {
public:
    explicit LaneQueue(Roster& roster) : roster_(roster), parts_(roster.lanes().size()) {}

    /// Returns how many items the caller can see in the queue, which in a round are those of its own lane.
    std::size_t push(T item) {
        std::vector<T>& items = roster_.in_round ? parts_[Roster::running_lane].items : merged_;
        items.push_back(std::move(item));
        return items.size();
    }

    void merge() {
        for (Part& part : parts_) {
            if (part.items.empty()) continue; // Not even a write, or the line would leave its worker's cache.
            std::move(part.items.begin(), part.items.end(), std::back_inserter(merged_));
            part.items.clear();
        }
    }

    bool empty() const { return merged_.empty(); }
    /// Replaces `items` with what has been queued. The two trade buffers, so a steady frame allocates nothing.
    void take(std::vector<T>& items) {
        items.clear();
        items.swap(merged_);
    }

private:
    struct alignas(kCacheLine) Part {
        std::vector<T> items;
    };

    const Roster& roster_;
    std::vector<Part> parts_;
    std::vector<T> merged_;
};

} // namespace tutti
