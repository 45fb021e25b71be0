#pragma once

#include "core/fast_heap.h"

namespace tutti::lua {

/// The memory of one Lua state.
class Heap {
public:
    /// A `lua_Alloc`, whose first argument is a Heap.
    static void* reallocate(void* heap, void* block, std::size_t old_size, std::size_t size) noexcept;
    std::size_t bytes() const { return bytes_; }

private:
    FastHeap heap_ = fast_heap();
    std::size_t bytes_ = 0;
};

} // namespace tutti::lua
