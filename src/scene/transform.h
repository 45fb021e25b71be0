// World transforms are computed when asked for. With no cache there is no dirty flag, so a script's write to
// `position` is a plain store.
#pragma once

#include "scene/tree.h"

namespace tutti {

/// Scales, then turns, then moves. Composing these never shears.
struct Transform {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    Vec3 scale{1};

    static Transform of(const Node3D& node) { return {node.position, node.rotation, node.scale}; }
    void apply_to(Node3D& node) const {
        node.position = position;
        node.rotation = rotation;
        node.scale = scale;
    }
    /// `inner`, which is given relative to this one, in the space that this one is given in.
    Transform operator*(const Transform& inner) const;
    /// The reverse: `outer` relative to this one. Along an axis that this one flattens, the answer is 0.
    Transform localize(const Transform& outer) const;
};

/// The world transform of `slot`, or of the nearest Node3D above it.
Transform world_transform(const Tree& tree, Slot slot);

/// The rotation that turns Y to `direction` and keeps Z as near to `up` as it can. No turn for a zero direction.
Quat look_rotation(Vec3 direction, Vec3 up = {0, 0, 1});

} // namespace tutti
