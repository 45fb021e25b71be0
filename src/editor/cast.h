#pragma once

#include "editor/outline.h"
#include "editor/scene_text.h"

namespace tutti {

/// Names a node to a tool. That of a scene's node stays the same through edits, and in a world that plays the scene.
using Ticket = std::uint64_t;

/// Deals each table of a scene the tickets of its nodes, and remembers them for when it is built again.
class TicketOffice {
public:
    /// By the outline's slots.
    std::vector<std::uint32_t> tickets_for(const SceneText& text, const Outline& outline);

private:
    struct Range {
        std::uint32_t first = 0, run_length = 0;
    };

    std::vector<Range> ranges_; ///< By the table's serial.
    std::uint32_t next_ = 1;
};

/// Which of a world's nodes plays which of the outline's. An empty one serves a world that has no outline.
class Cast {
public:
    Cast() = default;
    /// `nodes` are in the order of the blueprint.
    Cast(const std::vector<NodeId>& nodes, std::vector<std::uint32_t> tickets);

    /// The outline's slot; 0 for a node that is not the scene's.
    Slot role_of(NodeId node) const {
        return node.slot < roles_.size() && players_[roles_[node.slot]] == node ? roles_[node.slot] : 0;
    }
    /// It may be gone, like that of `node_of`.
    NodeId player_of(Slot role) const { return players_[role]; }
    const std::vector<std::uint32_t>& tickets() const { return tickets_; }

    Ticket ticket_of(NodeId node) const;
    NodeId node_of(Ticket ticket) const;

private:
    std::vector<NodeId> players_{NodeId()}; ///< By role.
    std::vector<std::uint32_t> tickets_;    ///< By role.
    std::vector<Slot> roles_;               ///< By the world's slot.
    std::vector<Slot> roles_by_ticket_;
};

} // namespace tutti
