#pragma once

#include <tutti/registry.h>

namespace tutti {

/// Registers `Node` and `Node3D`.
void register_node_types(Registry& types);

} // namespace tutti
