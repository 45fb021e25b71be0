#include <tutti/node.h>

#include "frame/simulation.h"
#include "scene/transform.h"

namespace tutti {
namespace {

const Tree& tree_of(const Node& node) { return static_cast<const Simulation&>(node.world()).tree; }
Transform in_world(const Node& node) { return world_transform(tree_of(node), node.id().slot); }
Transform space_of(const Node& node) { return world_transform(tree_of(node), tree_of(node)[node.id().slot].parent); }

} // namespace

Vec3 Node3D::world_position() const { return in_world(*this).position; }
Quat Node3D::world_rotation() const { return in_world(*this).rotation; }
Vec3 Node3D::world_scale() const { return in_world(*this).scale; }
void Node3D::set_world_position(Vec3 point) { position = space_of(*this).localize({.position = point}).position; }
void Node3D::set_world_rotation(Quat turn) { rotation = space_of(*this).localize({.rotation = turn}).rotation; }
void Node3D::set_world_scale(Vec3 size) { scale = space_of(*this).localize({.scale = size}).scale; }
Vec3 Node3D::forward() const { return world_rotation() * Vec3(0, 1, 0); }

void Node3D::look_at(Vec3 point) {
    if (const Vec3 direction = point - world_position(); direction != Vec3(0))
        set_world_rotation(look_rotation(direction));
}

} // namespace tutti
