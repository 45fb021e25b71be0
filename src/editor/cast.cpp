#include "editor/cast.h"

#include <algorithm>

namespace tutti {
namespace {

/// Any other node's ticket is its handle, in few enough bits for a double. Generations start at 1, which puts it above
/// those of the scene.
constexpr unsigned kSlotBits = 27;

} // namespace

std::vector<std::uint32_t> TicketOffice::tickets_for(const SceneText& text, const Outline& outline) {
    std::vector<std::uint32_t> tickets{0};
    for (std::size_t table = 0; table < outline.tables.size(); ++table) {
        const Blueprint::Source& source = outline.tables[table];
        ranges_.resize(std::max<std::size_t>(ranges_.size(), text.serial_of(table) + 1));
        Range& range = ranges_[text.serial_of(table)];
        // Once its prefab has another size, there is no telling which node is which.
        if (range.run_length != source.run_length)
            range = {std::exchange(next_, next_ + std::max(source.count, 1U) * source.run_length), source.run_length};
        for (const Blueprint::Run& run : source.runs)
            for (std::uint32_t index = 0; index < source.run_length; ++index)
                tickets.push_back(range.first + (std::max(run.copy, 1U) - 1) * source.run_length + index);
    }
    return tickets;
}

Cast::Cast(const std::vector<NodeId>& nodes, std::vector<std::uint32_t> tickets)
    : tickets_(std::move(tickets)), roles_(std::ranges::max(nodes).slot + 1),
      roles_by_ticket_(std::ranges::max(tickets_) + 1) {
    players_.insert(players_.end(), nodes.begin(), nodes.end());
    for (Slot role = 1; role < players_.size(); ++role)
        roles_[players_[role].slot] = roles_by_ticket_[tickets_[role]] = role;
}

Ticket Cast::ticket_of(NodeId node) const {
    const Slot role = role_of(node);
    return role ? tickets_[role] : Ticket{node.generation} << kSlotBits | node.slot;
}

NodeId Cast::node_of(Ticket ticket) const {
    if (ticket < roles_by_ticket_.size()) return players_[roles_by_ticket_[ticket]];
    const NodeId node{static_cast<Slot>(ticket % (1U << kSlotBits)), static_cast<std::uint32_t>(ticket >> kSlotBits)};
    return ticket_of(node) == ticket ? node : NodeId();
}

} // namespace tutti
