#pragma once

#include "lua/backend.h"

namespace tutti::lua {

/// Numbers the registry's members, and describes it in the form that types.lua reads.
void describe_types(Backend& backend);

} // namespace tutti::lua
