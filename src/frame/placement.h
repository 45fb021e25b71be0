#pragma once

#include "frame/roster.h"
#include "scene/blueprint.h"

namespace tutti {

/// Nodes that a file says interact: the one that says so, and the other.
using Partners = std::vector<std::pair<NodeId, NodeId>>;

/// Chooses each node's lane, from the files and the order of creation alone.
///
/// Nodes are dealt in units that are likely to use each other: a prefab instance, or a node with a few children.
/// Every lane compiles its scripts for itself, so the units of one kind go to no more lanes than they can keep busy.
class Placement {
public:
    Placement(const Tree& tree, Roster& roster) : tree_(tree), roster_(roster), load_(roster.lanes().size()) {}

    /// `slots` are the nodes of `blueprint`, in its order. Each pair of `partners` that is new shares a lane.
    void place(const Blueprint& blueprint, std::span<const Slot> slots, const Partners& partners, bool is_scene);
    void erase(Slot slot);

private:
    static constexpr std::uint32_t kLargestInstance = 64;
    static constexpr std::uint32_t kLargestFamily = 8;
    static constexpr std::size_t kUnitsWorthALane = 128;
    static constexpr std::size_t kAffordableShares = 64; ///< Pairs of a kind and a lane that a world can always have.
    static constexpr std::size_t kLongestSpawnRun = 32;

    /// The units that run the same code.
    struct Kind {
        std::vector<LaneId> lanes;
        std::size_t alive = 0;
        std::size_t arriving = 0; ///< Not dealt yet.
        std::size_t run = 0;      ///< How many of those arriving together go to one lane.
        std::size_t left = 0;     ///< Of the present run.
        LaneId lane = 0;
    };
    struct Unit {
        std::uint32_t root = 0; ///< An index into the blueprint.
        std::uint32_t weight = 0;
        std::uint64_t code = 0;
        Kind* kind = nullptr;
        LaneId lane = 0;
        bool needs_first_lane = false;
    };
    struct Tenant {
        Kind* kind = nullptr; ///< Set for the root of a unit.
        bool works = false;
        bool has_partner = false;
    };
    static constexpr std::uint32_t kNoUnit = ~0U;

    std::vector<std::uint32_t> form_units(const Blueprint& blueprint, std::span<const Slot> slots, bool is_scene);
    void deal(Unit& unit);
    void start_run(Kind& kind, std::size_t weight);
    void unite(std::span<const Slot> slots, std::span<const std::uint32_t> unit_of, const Partners& partners);

    const Tree& tree_;
    Roster& roster_;
    std::unordered_map<std::uint64_t, Kind> kinds_;
    std::vector<std::size_t> load_;     ///< By lane: nodes with something to run.
    std::vector<std::size_t> promised_; ///< By lane: nodes of the blueprint being placed.
    std::vector<Tenant> tenants_;       ///< By slot.
    std::vector<Unit> units_;           ///< Of the blueprint being placed.
};

} // namespace tutti
