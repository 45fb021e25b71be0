// World transforms are computed when asked for. With no cache there is no dirty flag, so a script's write to
// `position` is a plain store.
#pragma once

#include "scene/tree.h"

namespace tutti {

/// The world transform of `slot`, or of the nearest Node3D above it.
Transform world_transform(const Tree& tree, Slot slot);

/// The rotation that turns Y to `direction` and keeps Z as near to `up` as it can. No turn for a zero direction.
Quat look_rotation(Vec3 direction, Vec3 up = {0, 0, 1});

} // namespace tutti
