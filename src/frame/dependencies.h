#pragma once

#include "frame/schedule.h"

#include <set>

namespace tutti {

/// Who runs after whom. Each node goes in the first wave after all that it depends on. The nodes of a cycle share
/// a wave, and take their turns in tree order in its serial part.
class Dependencies {
public:
    Dependencies(const Tree& tree, Roster& roster, Schedule& schedule)
        : tree_(tree), roster_(roster), schedule_(schedule) {}

    void set(NodeId later, NodeId earlier, bool wanted);
    /// The node is about to be erased or has moved.
    void note_change(Slot slot) { stale_ |= slot < vertex_of_.size() && vertex_of_[slot] != kNoVertex; }
    /// Brings each node's wave and turn up to date. Not while a phase runs.
    void refresh();

private:
    static constexpr std::uint32_t kNoVertex = ~0U;

    struct Vertex {
        NodeId node;
        std::uint32_t first_edge = 0, end_edge = 0;
        // For Tarjan's search of the cycles.
        std::uint32_t order = 0, lowest = 0;
        bool placed = false;
    };

    std::uint32_t vertex_for(NodeId node);
    void build_graph();
    void search_from(std::uint32_t start);
    void place(std::span<std::uint32_t> component);
    void assign(Slot slot, std::uint32_t wave, std::uint32_t turn);

    const Tree& tree_;
    Roster& roster_;
    Schedule& schedule_;
    std::set<std::pair<NodeId, NodeId>> edges_; ///< From the later node to the earlier.
    bool stale_ = false;

    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> vertex_of_; ///< By slot.
    std::vector<std::uint32_t> targets_;   ///< By edge.
    std::uint32_t last_order_ = 0, last_turn_ = 0;
};

} // namespace tutti
