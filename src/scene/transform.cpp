#include "scene/transform.h"

#include <glm/gtc/quaternion.hpp>

namespace tutti {
namespace {

Vec3 divide_or_zero(Vec3 value, Vec3 divisor) {
    for (int axis = 0; axis < 3; ++axis) value[axis] = divisor[axis] == 0 ? 0 : value[axis] / divisor[axis];
    return value;
}

} // namespace

Transform Transform::operator*(const Transform& inner) const {
    return {position + rotation * (scale * inner.position), rotation * inner.rotation, scale * inner.scale};
}

Transform Transform::localize(const Transform& outer) const {
    const Quat unturn = glm::inverse(rotation);
    return {divide_or_zero(unturn * (outer.position - position), scale), unturn * outer.rotation,
            divide_or_zero(outer.scale, scale)};
}

Transform world_transform(const Tree& tree, Slot slot) {
    const auto local_of = [&](Slot node) { return static_cast<const Node3D&>(*tree[node].object).transform(); };
    while (slot && !tree[slot].is_spatial) slot = tree[slot].parent;
    if (!slot) return {};
    Transform world = local_of(slot);
    while ((slot = tree[slot].parent))
        if (tree[slot].is_spatial) world = local_of(slot) * world;
    return world;
}

Quat look_rotation(Vec3 direction, Vec3 up) {
    constexpr float kParallel = 1e-12F;
    if (glm::dot(direction, direction) == 0) return {1, 0, 0, 0};
    const Vec3 forward = glm::normalize(direction);
    Vec3 right = glm::cross(forward, up);
    if (glm::dot(right, right) <= kParallel * glm::dot(up, up))
        right = std::abs(forward.x) < 0.9F ? Vec3(1, 0, 0) - forward * forward.x : glm::cross(forward, Vec3(0, 0, 1));
    right = glm::normalize(right);
    return glm::quat_cast(glm::mat3(right, forward, glm::cross(right, forward)));
}

} // namespace tutti
