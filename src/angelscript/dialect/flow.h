// What is known at one point of a function: whether it can be reached, and which `T?` locals are not null there.
#pragma once

#include <algorithm>
#include <vector>

namespace tutti::as {

/// A local is named by its slot.
class Flow {
public:
    static Flow unreachable() {
        Flow flow;
        flow.leave();
        return flow;
    }

    bool is_reachable() const { return is_reachable_; }
    void leave() { is_reachable_ = false; }

    const std::vector<std::size_t>& narrowed() const { return narrowed_; }
    bool is_narrowed(std::size_t slot) const { return std::ranges::find(narrowed_, slot) != narrowed_.end(); }
    void narrow(std::size_t slot) {
        if (!is_narrowed(slot)) narrowed_.push_back(slot);
    }
    void widen(std::size_t slot) { std::erase(narrowed_, slot); }

    /// Where two paths meet, only what holds on both is known.
    void join(const Flow& other) {
        if (is_reachable_ == other.is_reachable_)
            std::erase_if(narrowed_, [&](std::size_t slot) { return !other.is_narrowed(slot); });
        else if (other.is_reachable_)
            *this = other;
    }

private:
    std::vector<std::size_t> narrowed_;
    bool is_reachable_ = true;
};

/// The two ways on from a condition.
struct Branches {
    Flow if_true;
    Flow if_false;

    Flow joined() const {
        Flow flow = if_true;
        flow.join(if_false);
        return flow;
    }
};

} // namespace tutti::as
