#pragma once

#include <cstddef>

namespace tutti {

/// What two threads write is kept this far apart.
inline constexpr std::size_t kCacheLine = 64;

} // namespace tutti
