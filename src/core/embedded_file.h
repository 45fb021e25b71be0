#pragma once

#include <string_view>

namespace tutti {

/// A file that cmake/embed.cmake has compiled into the program.
struct EmbeddedFile {
    std::string_view name; ///< Without its folder.
    std::string_view text;
};

} // namespace tutti
