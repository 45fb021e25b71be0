#pragma once

#include <tutti/value.h>

namespace tutti {

/// Scales, then turns, then moves. Composing these never shears.
struct Transform {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    Vec3 scale{1};

    /// `inner`, which is given relative to this one, in the space that this one is given in.
    Transform operator*(const Transform& inner) const;
    /// The reverse: `outer` relative to this one. Along an axis that this one flattens, the answer is 0.
    Transform localize(const Transform& outer) const;
    bool operator==(const Transform&) const = default;
};

} // namespace tutti
