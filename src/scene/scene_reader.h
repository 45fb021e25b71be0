#pragma once

#include "scene/spec_reader.h"

namespace tutti {

class Blueprints;

/// Lays out the nodes of a scene or prefab file in `blueprint`. Problems go to `specs.errors()`.
void read_scene(const Element& root, const SpecReader& specs, Blueprints& prefabs, Blueprint& blueprint);

} // namespace tutti
