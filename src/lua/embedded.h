#pragma once

#include "core/embedded_file.h"

#include <span>

namespace tutti::lua {

/// The runtime's Lua, and the headers that it shares with C++.
std::span<const EmbeddedFile> embedded_files();

} // namespace tutti::lua
