#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace tutti {

/// Things that come due, in order of their time and then of their arrival. Waiting costs nothing, and neither does a
/// steady flow allocate.
///
/// Nothing is ever taken out early. Its owner forgets the ticket instead, and says so when asked.
template <class Item, class Time = double>
class TimerQueue {
public:
    using Ticket = std::uint64_t;

    /// `is_wanted(item, ticket)` is asked now and then, to clear out those that have been forgotten.
    template <class IsWanted>
    Ticket add(Time due, Item item, const IsWanted& is_wanted) {
        if (heap_.size() > sweep_size_) {
            std::erase_if(heap_, [&](const Entry& entry) { return !is_wanted(entry.item, entry.ticket); });
            std::ranges::make_heap(heap_, is_later);
            sweep_size_ = kLeastSweep + 2 * heap_.size();
        }
        heap_.push_back({due, ++last_ticket_, item});
        std::ranges::push_heap(heap_, is_later);
        return last_ticket_;
    }

    /// Takes out all that are due at `now`, and calls `visit(item, ticket)` for each.
    template <class Visit>
    void take_due(Time now, const Visit& visit) {
        while (!heap_.empty() && heap_.front().due <= now) {
            const Ticket ticket = heap_.front().ticket;
            visit(take_next(), ticket);
        }
    }

    bool empty() const { return heap_.empty(); }
    // These are for a queue that is not empty.
    Time next_due() const { return heap_.front().due; }
    const Item& next() const { return heap_.front().item; }
    Item take_next() {
        std::ranges::pop_heap(heap_, is_later);
        const Item item = heap_.back().item;
        heap_.pop_back();
        return item;
    }

    /// Calls `visit(item)` for each, in no order.
    template <class Visit>
    void take_all(const Visit& visit) {
        for (const Entry& entry : heap_) visit(entry.item);
        heap_.clear();
    }

private:
    static constexpr std::size_t kLeastSweep = 64;

    struct Entry {
        Time due;
        Ticket ticket;
        Item item;
    };
    static bool is_later(const Entry& left, const Entry& right) {
        return left.due != right.due ? left.due > right.due : left.ticket > right.ticket;
    }

    std::vector<Entry> heap_;
    std::size_t sweep_size_ = kLeastSweep;
    Ticket last_ticket_ = 0;
};

} // namespace tutti
