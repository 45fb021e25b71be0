// A world transform multiplies scales axis by axis, whatever turns lie between them. What has a shape needs better.
#pragma once

#include <tutti/node.h>

#include <glm/gtc/quaternion.hpp>

namespace tutti {

inline bool is_below_uneven_scale(const Node& node) {
    for (Node* above = node.parent(); above; above = above->parent())
        if (const auto* spatial = above->as<Node3D>(); spatial && spatial->scale != Vec3(spatial->scale.x)) return true;
    return false;
}

/// The `world` transform of a node, scaled by how much each of the node's own axes is stretched. That is exact unless
/// the node is sheared, which quarter turns never do.
inline Transform with_true_scale(Node* node, Transform world) {
    if (!node || !is_below_uneven_scale(*node)) return world;
    glm::mat3 axes(1);
    for (; node; node = node->parent())
        if (const auto* spatial = node->as<Node3D>()) {
            const Quat turn = glm::normalize(spatial->rotation);
            for (int axis = 0; axis < 3; ++axis) axes[axis] = turn * (spatial->scale * axes[axis]);
        }
    const glm::mat3 unscaled = glm::mat3_cast(glm::normalize(world.rotation));
    for (int axis = 0; axis < 3; ++axis)
        world.scale[axis] = std::copysign(glm::length(axes[axis]), glm::dot(axes[axis], unscaled[axis]));
    return world;
}

} // namespace tutti
