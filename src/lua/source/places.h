// The bookkeeping of the search for carried values: where values live, and which reads of them have gone stale.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tutti::lua::source {

/// An object or a field, known by the way to it: `self`, `self.bag`, `self.bag[item]`.
using Place = std::size_t;

class Places {
public:
    /// For what only the running call can reach.
    static constexpr Place kNowhere = 0;
    static constexpr Place kSelf = 1;

    Place add_root();
    Place field(Place object, std::string_view name);
    Place element(Place object, Place key);
    /// Whatever an unseen getter reads of the object, at any depth.
    Place hidden_state(Place object);

    Place parent(Place place) const { return entries_[place].parent; }
    bool is_inside(Place place, Place object) const;
    bool is_hidden_state(Place place) const { return entries_[place].is_hidden_state; }
    /// Whether the two may be one field: a computed key may be any.
    bool overlap(Place a, Place b) const;

private:
    struct Entry {
        Place parent = kNowhere;
        bool is_computed = false;
        bool is_hidden_state = false;
    };

    Place child(Place object, std::string name, bool is_computed);

    std::vector<Entry> entries_ = std::vector<Entry>(kSelf + 1);
    std::map<std::pair<Place, std::string>, Place> children_;
};

using ReadId = std::size_t;
using ReadSet = std::set<ReadId>;

struct Read {
    Place place = Places::kNowhere;
    bool is_stale = false;       ///< Another node has been changed since, so the call may have been suspended.
    bool is_latest = true;       ///< The place has been neither read nor written since.
    bool is_overdue = false;     ///< Both at once, on one and the same way here.
    bool is_handed_over = false; ///< Its value has gone into a change.
};

/// What may have happened on the way to some point of a function.
struct History {
    bool is_reachable = true;
    bool is_careful = false; ///< Every read of another node is a claim by now.
    std::map<ReadId, Read> reads;
    std::map<Place, ReadSet> sources; ///< The reads that the value in a variable or a field depends on.

    std::size_t size() const { return reads.size() + sources.size(); }
    /// Adds what may have happened on another way to the same point.
    void join(const History& other);
};

} // namespace tutti::lua::source
