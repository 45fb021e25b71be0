#include "frame/placement.h"

#include <algorithm>
#include <numeric>

namespace tutti {

void Placement::place(const Blueprint& blueprint, std::span<const Slot> slots, const Partners& partners,
                      bool is_scene) {
    tenants_.resize(tree_.extent());
    promised_.assign(load_.size(), 0);
    for (const auto& [declarer, partner] : partners)
        tenants_[declarer.slot].has_partner = tenants_[partner.slot].has_partner = true;
    const std::vector<std::uint32_t> unit_of = form_units(blueprint, slots, is_scene);

    for (Unit& unit : units_) {
        unit.kind = tenants_[slots[unit.root]].kind = &kinds_[unit.code];
        ++unit.kind->alive;
        ++unit.kind->arriving;
        unit.kind->run = 0;
    }
    for (Unit& unit : units_) deal(unit);
    unite(slots, unit_of, partners);

    for (const Unit& unit : units_) load_[unit.lane] += unit.weight;
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const Slot parent = tree_[slots[index]].parent;
        roster_.set_lane(slots[index], unit_of[index] == kNoUnit ? roster_[parent].lane : units_[unit_of[index]].lane);
    }
    if (units_.size() > kLargestInstance) units_ = std::vector<Unit>(); // A scene's worth is too much to keep.
}

std::vector<std::uint32_t> Placement::form_units(const Blueprint& blueprint, std::span<const Slot> slots,
                                                 bool is_scene) {
    const auto& nodes = blueprint.nodes;
    std::vector<std::uint32_t> weight(nodes.size());
    for (std::size_t index = nodes.size(); index-- > 0;) {
        const bool works = !nodes[index].spec->scripts.empty() || roster_[slots[index]].native_phases != 0;
        tenants_[slots[index]].works = works;
        weight[index] += works ? 1 : 0;
        if (index > 0) weight[nodes[index].parent] += weight[index];
    }

    units_.clear();
    std::vector<std::uint32_t> unit_of(nodes.size(), kNoUnit);
    std::vector<bool> is_whole(nodes.size()); // All below it are in its unit.
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        const Blueprint::Entry& node = nodes[index];
        const bool works = tenants_[slots[index]].works;
        if (index > 0 && is_whole[node.parent]) {
            is_whole[index] = true;
            unit_of[index] = unit_of[node.parent];
        } else {
            const std::uint32_t largest = node.is_instance ? kLargestInstance : works ? kLargestFamily : 0;
            is_whole[index] = (index > 0 || !is_scene) && weight[index] > 0 && weight[index] <= largest;
            if (!is_whole[index] && !works && !tenants_[slots[index]].has_partner) continue;
            unit_of[index] = static_cast<std::uint32_t>(units_.size());
            units_.push_back({.root = index});
        }
        Unit& unit = units_[unit_of[index]];
        unit.weight += works ? 1 : 0;
        if (works) unit.code = mix(unit.code, node.spec->type->index);
        for (const Script* script : node.spec->scripts) unit.code = mix(unit.code, script->index);
        if (std::ranges::any_of(node.spec->scripts, &Script::needs_first_lane)) unit.needs_first_lane = true;
    }
    return unit_of;
}

void Placement::deal(Unit& unit) {
    Kind& kind = *unit.kind;
    if (kind.left == 0 || (kind.run == 0 && kind.arriving > 1)) start_run(kind, unit.weight);
    --kind.left;
    --kind.arriving;
    unit.lane = unit.needs_first_lane ? 0 : kind.lane;
}

void Placement::start_run(Kind& kind, std::size_t weight) {
    const std::size_t lanes = load_.size();
    const std::size_t shares =
        std::clamp<std::size_t>(std::max(kind.alive / kUnitsWorthALane, kAffordableShares / kinds_.size()), 1, lanes);
    if (kind.run == 0) kind.run = (kind.arriving + shares - 1) / shares;

    // While the kind may spread, the run goes to a lane that it lacks; after that, to one that it has.
    const bool spreads = kind.lanes.size() < shares;
    std::size_t emptiest = lanes;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        if ((std::ranges::count(kind.lanes, lane) == 0) != spreads) continue;
        if (emptiest == lanes || load_[lane] + promised_[lane] < load_[emptiest] + promised_[emptiest]) emptiest = lane;
    }
    kind.lane = static_cast<LaneId>(emptiest);
    if (spreads) kind.lanes.push_back(kind.lane);

    const std::size_t spawn_run = std::clamp<std::size_t>(kind.alive / (4 * lanes), 1, kLongestSpawnRun);
    kind.left = kind.arriving > 1 ? std::min(kind.run, kind.arriving) : spawn_run;
    promised_[emptiest] += std::min(kind.left, kind.arriving) * weight;
}

void Placement::unite(std::span<const Slot> slots, std::span<const std::uint32_t> unit_of, const Partners& partners) {
    if (partners.empty()) return;
    std::unordered_map<Slot, std::uint32_t> unit_at;
    for (std::size_t index = 0; index < slots.size(); ++index) unit_at[slots[index]] = unit_of[index];

    std::vector<std::uint32_t> leader(units_.size());
    std::iota(leader.begin(), leader.end(), 0);
    const auto leader_of = [&](std::uint32_t unit) {
        while (leader[unit] != unit) unit = leader[unit] = leader[leader[unit]];
        return unit;
    };
    for (const auto& [declarer, partner] : partners) {
        const std::uint32_t own = leader_of(unit_at[declarer.slot]);
        const auto other = unit_at.find(partner.slot);
        if (other == unit_at.end()) { // It was there before, and cannot move.
            if (!units_[own].needs_first_lane) units_[own].lane = roster_[partner.slot].lane;
        } else if (const std::uint32_t theirs = leader_of(other->second); units_[own].needs_first_lane) {
            leader[theirs] = own;
        } else {
            leader[own] = theirs;
        }
    }
    for (std::uint32_t unit = 0; unit < units_.size(); ++unit) units_[unit].lane = units_[leader_of(unit)].lane;
}

void Placement::erase(Slot slot) {
    if (slot >= tenants_.size()) return;
    const Tenant tenant = std::exchange(tenants_[slot], {});
    if (tenant.kind) --tenant.kind->alive;
    if (tenant.works) --load_[roster_[slot].lane];
}

} // namespace tutti
