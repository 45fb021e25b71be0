#include <tutti/node.h>

#include "frame/simulation.h"
#include "scene/transform.h"

namespace tutti {
namespace {

Simulation& world_of(const Node& node) { return static_cast<Simulation&>(node.world()); }
Transform in_world(const Node& node) { return world_transform(world_of(node).tree, node.id().slot); }

} // namespace

void Node3D::set_transform(const Transform& to) {
    const Simulation& world = world_of(*this);
    if (world.roster.gate(id().slot).watched && to != transform()) world.modules.moving(*this, to);
    position = to.position;
    rotation = to.rotation;
    scale = to.scale;
}

void Node3D::watch() {
    Simulation& world = world_of(*this);
    world.require_alone("Node3D::watch");
    if (std::exchange(world.roster.gate(id().slot).watched, true)) return;
    if (std::exchange(world.roster.state().watches_nodes, true)) return;
    for (const Lane& lane : world.roster.lanes())
        if (lane.scripts) lane.scripts->begin_watching();
}

Transform Node3D::parent_transform() const {
    const Tree& tree = world_of(*this).tree;
    return world_transform(tree, tree[id().slot].parent);
}

Vec3 Node3D::world_position() const { return in_world(*this).position; }
Quat Node3D::world_rotation() const { return in_world(*this).rotation; }
Vec3 Node3D::world_scale() const { return in_world(*this).scale; }
void Node3D::set_world_position(Vec3 point) { set_position(parent_transform().localize({.position = point}).position); }
void Node3D::set_world_rotation(Quat turn) { set_rotation(parent_transform().localize({.rotation = turn}).rotation); }
void Node3D::set_world_scale(Vec3 size) { set_scale(parent_transform().localize({.scale = size}).scale); }
Vec3 Node3D::forward() const { return world_rotation() * Vec3(0, 1, 0); }

void Node3D::look_at(Vec3 point) {
    if (const Vec3 direction = point - world_position(); direction != Vec3(0))
        set_world_rotation(look_rotation(direction));
}

} // namespace tutti
