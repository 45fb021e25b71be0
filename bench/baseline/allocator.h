#pragma once

#include <cstddef>

namespace tutti::bench::baseline {

/// A `lua_Alloc` with a free list for each small size, since vectors are made and dropped by the million.
void* allocate(void* user_data, void* old_block, std::size_t old_size, std::size_t size);

} // namespace tutti::bench::baseline
