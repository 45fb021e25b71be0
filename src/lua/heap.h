#pragma once

#include <cstddef>

namespace tutti::lua {

/// The memory of one Lua state.
class Heap {
public:
    Heap();

    /// A `lua_Alloc`, whose first argument is a Heap.
    static void* reallocate(void* heap, void* block, std::size_t old_size, std::size_t size) noexcept;
    std::size_t bytes() const { return bytes_; }

private:
    void* (*allocate_)(std::size_t);
    void* (*reallocate_)(void*, std::size_t);
    void (*free_)(void*);
    std::size_t bytes_ = 0;
};

} // namespace tutti::lua
