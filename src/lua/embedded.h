#pragma once

#include <span>
#include <string_view>

namespace tutti::lua {

struct EmbeddedFile {
    std::string_view name; ///< Without its folder.
    std::string_view text;
};

/// The runtime's Lua, and the headers that it shares with C++.
std::span<const EmbeddedFile> embedded_files();

} // namespace tutti::lua
