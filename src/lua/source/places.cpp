#include "source/places.h"

namespace tutti::lua::source {

Place Places::add_root() {
    entries_.emplace_back();
    return entries_.size() - 1;
}

Place Places::field(Place object, std::string_view name) { return child(object, "." + std::string(name), false); }

Place Places::element(Place object, Place key) { return child(object, std::to_string(key), true); }

Place Places::hidden_state(Place object) {
    const Place state = child(object, "()", false);
    entries_[state].is_hidden_state = state != kNowhere;
    return state;
}

Place Places::child(Place object, std::string name, bool is_computed) {
    if (object == kNowhere) return kNowhere;
    const auto [found, is_new] = children_.try_emplace({object, std::move(name)}, entries_.size());
    if (is_new) entries_.push_back({object, is_computed});
    return found->second;
}

bool Places::is_inside(Place place, Place object) const {
    while (place != kNowhere && place != object) place = parent(place);
    return place != kNowhere;
}

bool Places::overlap(Place a, Place b) const {
    return a == b || (parent(a) == parent(b) && (entries_[a].is_computed || entries_[b].is_computed));
}

void History::join(const History& other) {
    if (!other.is_reachable) return;
    if (!is_reachable) {
        *this = other;
        return;
    }
    is_careful = is_careful || other.is_careful;
    for (const auto& [id, theirs] : other.reads) {
        Read& ours = reads.emplace(id, theirs).first->second;
        ours.is_overdue = ours.is_overdue || theirs.is_overdue;
        ours.is_stale = ours.is_stale || theirs.is_stale;
        ours.is_handed_over = ours.is_handed_over || theirs.is_handed_over;
        ours.is_latest = ours.is_latest || theirs.is_latest;
    }
    for (const auto& [place, theirs] : other.sources) sources[place].insert(theirs.begin(), theirs.end());
}

} // namespace tutti::lua::source
