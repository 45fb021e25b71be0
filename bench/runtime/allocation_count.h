#pragma once

#include <cstdint>

namespace tutti::bench {

/// How often any thread of this process has called `operator new`.
std::uint64_t allocation_count();

} // namespace tutti::bench
