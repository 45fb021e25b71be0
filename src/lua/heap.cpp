#include "lua/heap.h"

namespace tutti::lua {

void* Heap::reallocate(void* heap, void* block, std::size_t old_size, std::size_t size) noexcept {
    Heap& self = *static_cast<Heap*>(heap);
    void* result = nullptr;
    if (size == 0)
        self.heap_.free(block);
    else if (!(result = block ? self.heap_.reallocate(block, size) : self.heap_.allocate(size)))
        return nullptr;
    self.bytes_ += size - old_size;
    return result;
}

} // namespace tutti::lua
