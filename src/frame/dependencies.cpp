#include "frame/dependencies.h"

#include <algorithm>

namespace tutti {

void Dependencies::set(NodeId later, NodeId earlier, bool wanted) {
    if (later != earlier) stale_ |= wanted ? edges_.emplace(later, earlier).second : edges_.erase({later, earlier}) > 0;
}

void Dependencies::refresh() {
    if (!std::exchange(stale_, false)) return;
    build_graph();
    last_order_ = last_turn_ = 0;
    for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex)
        if (vertices_[vertex].order == 0) search_from(vertex);
}

std::uint32_t Dependencies::vertex_for(NodeId node) {
    if (vertex_of_[node.slot] == kNoVertex) {
        vertex_of_[node.slot] = static_cast<std::uint32_t>(vertices_.size());
        vertices_.push_back({node});
    }
    return vertex_of_[node.slot];
}

void Dependencies::build_graph() {
    std::erase_if(edges_,
                  [&](const auto& edge) { return !tree_.contains(edge.first) || !tree_.contains(edge.second); });
    const std::vector<Vertex> before = std::exchange(vertices_, {});
    for (const Vertex& vertex : before) vertex_of_[vertex.node.slot] = kNoVertex;
    vertex_of_.resize(tree_.extent(), kNoVertex);

    targets_.clear();
    for (const auto& [later, earlier] : edges_) {
        targets_.push_back(vertex_for(earlier));
        Vertex& vertex = vertices_[vertex_for(later)];
        const auto end = static_cast<std::uint32_t>(targets_.size());
        if (vertex.end_edge == 0) vertex.first_edge = end - 1;
        vertex.end_edge = end;
    }
    for (const Vertex& vertex : before)
        if (tree_.contains(vertex.node) && vertex_of_[vertex.node.slot] == kNoVertex) assign(vertex.node.slot, 0, 0);
}

// Without recursion, since a chain of dependencies may be as long as the world is large.
void Dependencies::search_from(std::uint32_t start) {
    struct Step {
        std::uint32_t vertex, edge;
        std::size_t open_before;
    };
    std::vector<Step> path;
    std::vector<std::uint32_t> open;
    const auto enter = [&](std::uint32_t vertex) {
        vertices_[vertex].order = vertices_[vertex].lowest = ++last_order_;
        path.push_back({vertex, vertices_[vertex].first_edge, open.size()});
        open.push_back(vertex);
    };

    for (enter(start); !path.empty();) {
        Step& step = path.back();
        Vertex& vertex = vertices_[step.vertex];
        if (step.edge == vertex.end_edge) {
            if (vertex.lowest == vertex.order) {
                place(std::span(open).subspan(step.open_before));
                open.resize(step.open_before);
            }
            path.pop_back();
        } else if (const Vertex& target = vertices_[targets_[step.edge]]; target.order == 0) {
            enter(targets_[step.edge]);
        } else {
            if (!target.placed) vertex.lowest = std::min(vertex.lowest, target.lowest);
            ++step.edge;
        }
    }
}

void Dependencies::place(std::span<std::uint32_t> component) {
    std::uint32_t wave = 0;
    for (const std::uint32_t member : component)
        for (std::uint32_t edge = vertices_[member].first_edge; edge < vertices_[member].end_edge; ++edge)
            if (const Vertex& earlier = vertices_[targets_[edge]]; earlier.placed)
                wave = std::max(wave, roster_[earlier.node.slot].wave + 1);

    std::ranges::sort(component, [&](std::uint32_t left, std::uint32_t right) {
        return tree_.precedes(vertices_[left].node.slot, vertices_[right].node.slot);
    });
    for (const std::uint32_t member : component) {
        vertices_[member].placed = true;
        assign(vertices_[member].node.slot, wave, component.size() > 1 ? ++last_turn_ : 0);
    }
}

void Dependencies::assign(Slot slot, std::uint32_t wave, std::uint32_t turn) {
    Actor& actor = roster_[slot];
    if (actor.wave == wave && actor.turn == turn) return;
    actor.wave = wave;
    actor.turn = turn;
    actor.set(Serial::Cycle, turn != 0);
    schedule_.revisit(slot);
}

} // namespace tutti
