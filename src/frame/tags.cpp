#include "frame/tags.h"

#include "scene/transform.h"

#include <algorithm>
#include <limits>

namespace tutti {
namespace {

float squared(double radius) { return radius < 0 ? -1 : static_cast<float>(radius) * static_cast<float>(radius); }

} // namespace

const Tags::Tag* Tags::find(std::string_view tag) const {
    const auto found = tags_.find(tag);
    return found == tags_.end() ? nullptr : &found->second;
}

bool Tags::carries(NodeId node, const Tag& tag) const {
    const auto carried = tree_.contains(node) ? carried_.find(node.slot) : carried_.end();
    return carried != carried_.end() && std::ranges::count(carried->second, &tag) > 0;
}

bool Tags::has(Slot slot, std::string_view tag) const {
    const Tag* known = find(tag);
    return known && carries(tree_.id(slot), *known);
}

std::vector<std::string> Tags::carried_by(Slot slot) const {
    std::vector<std::string> names;
    for (const auto& [name, tag] : tags_)
        if (carries(tree_.id(slot), tag)) names.push_back(name);
    std::ranges::sort(names);
    return names;
}

void Tags::list(std::string_view tag, std::vector<Slot>& found) const {
    found.clear();
    if (const Tag* known = find(tag))
        for (const Member& member : known->members)
            if (tree_.contains(member.node)) found.push_back(member.node.slot);
}

void Tags::within(std::string_view tag, Vec3 centre, double radius, std::vector<Slot>& found) const {
    thread_local std::vector<const SpatialIndex::Point*> near;
    const float reach = squared(radius);
    std::size_t count = 0;
    if (const Tag* known = find(tag))
        known->search(centre, reach, [&](std::span<const SpatialIndex::Point> run) {
            if (near.size() < count + run.size()) near.resize(count + run.size());
            for (const SpatialIndex::Point& point : run) { // Each is written, and only kept if near: no branch.
                near[count] = &point;
                count += SpatialIndex::length2(point.position - centre) <= reach ? 1 : 0;
            }
        });
    const auto hits = std::span(near).first(count);
    std::ranges::sort(hits, {}, &SpatialIndex::Point::uid);
    found.clear();
    for (const SpatialIndex::Point* point : hits)
        if (tree_.contains(point->node)) found.push_back(point->node.slot);
}

Slot Tags::nearest(std::string_view tag, Vec3 centre, double radius) const {
    const SpatialIndex::Point* best = nullptr;
    float reach = squared(radius);
    if (const Tag* known = find(tag))
        known->search(centre, reach, [&](std::span<const SpatialIndex::Point> run) {
            for (const SpatialIndex::Point& point : run) {
                const float square = SpatialIndex::length2(point.position - centre);
                if (square <= reach && tree_.contains(point.node) && (!best || square < reach || point.uid < best->uid))
                    best = &point, reach = square;
            }
        });
    return best ? best->node.slot : 0;
}

void Tags::set(Slot slot, std::string_view tag, bool on) {
    if (has(slot, tag) == on) return;
    Tag& changed = tags_[std::string(tag)];
    if (on) {
        carried_[slot].push_back(&changed);
        changed.joined.push_back({tree_[slot].uid, tree_.id(slot)});
    } else {
        std::erase(carried_[slot], &changed);
        changed.has_lost = changed.was_taken_off = true;
    }
}

void Tags::erase(Slot slot) {
    if (const auto carried = carried_.extract(slot))
        for (Tag* tag : carried.mapped()) tag->has_lost = true;
}

void Tags::track_positions() {
    if (std::exchange(tracks_positions_, true)) return;
    for (auto& [name, tag] : tags_) update_positions(tag);
}

void Tags::refresh() {
    for (auto entry = tags_.begin(); entry != tags_.end();) {
        Tag& tag = entry->second;
        if (tag.has_lost || !tag.joined.empty()) update_members(tag);
        if (tracks_positions_) update_positions(tag);
        entry = tag.members.empty() ? tags_.erase(entry) : std::next(entry);
    }
}

void Tags::update_members(Tag& tag) {
    std::ranges::sort(tag.joined);
    if (std::exchange(tag.has_lost, false)) drop_leavers(tag);
    for (const Member& member : tag.joined)
        if (tree_[member.node.slot].is_spatial) tag.recent.points.push_back({{}, member.node, member.uid});
    const auto middle = tag.members.insert(tag.members.end(), tag.joined.begin(), tag.joined.end());
    std::inplace_merge(tag.members.begin(), middle, tag.members.end());
    tag.joined.clear();

    auto& settled = tag.settled.points;
    if (kSettledPerChange * (tag.holes + tag.recent.points.size()) <= settled.size()) return;
    std::erase_if(settled, [](const SpatialIndex::Point& point) { return !point.node; });
    settled.insert(settled.end(), tag.recent.points.begin(), tag.recent.points.end());
    tag.recent.points.clear();
    tag.holes = 0;
}

void Tags::drop_leavers(Tag& tag) {
    // One that had the tag taken off and put back is among those that joined, perhaps twice.
    const bool was_taken_off = std::exchange(tag.was_taken_off, false);
    const auto has_left = [&](const auto& member) {
        if (!was_taken_off) return !tree_.contains(member.node);
        return !carries(member.node, tag) || std::ranges::binary_search(tag.joined, member.uid, {}, &Member::uid);
    };
    std::erase_if(tag.members, has_left);
    std::erase_if(tag.recent.points, has_left);
    for (SpatialIndex::Point& point : tag.settled.points)
        if (point.node && has_left(point)) point = {Vec3(std::numeric_limits<float>::quiet_NaN())}, ++tag.holes;

    tag.joined.erase(std::unique(tag.joined.begin(), tag.joined.end()), tag.joined.end());
    std::erase_if(tag.joined, [&](const Member& member) { return !carries(member.node, tag); });
}

void Tags::update_positions(Tag& tag) {
    for (SpatialIndex* index : {&tag.settled, &tag.recent}) {
        pool_.for_each_range(index->points.size(), kPointsWorthAJob, [&](std::size_t first, std::size_t end) {
            for (SpatialIndex::Point& point : std::span(index->points).subspan(first, end - first))
                if (tree_.contains(point.node)) point.position = world_transform(tree_, point.node.slot).position;
        });
        index->update();
    }
}

} // namespace tutti
