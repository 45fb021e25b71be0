#include "lua/heap.h"

#include "lua/watchdog.h"

namespace tutti::lua {
namespace {

/// Blocks up to this size are refused last, so that the lane can still report the error and run its other scripts.
constexpr std::size_t kSmallBlock = 64U << 10U;

} // namespace

void* Heap::reallocate(void* heap, void* block, std::size_t old_size, std::size_t size) noexcept {
    Heap& self = *static_cast<Heap*>(heap);
    void* result = nullptr;
    if (size == 0) {
        self.heap_.free(block);
    } else {
        if (self.bytes_ + size > self.alarm_at && size > old_size && !self.admits(size - old_size)) return nullptr;
        result = block ? self.heap_.reallocate(block, size) : self.heap_.allocate(size);
        if (!result) return nullptr;
    }
    self.bytes_ += size - old_size;
    return result;
}

bool Heap::admits(std::size_t growth) {
    set_age(age_, AgeDue);
    return !may_refuse || bytes_ + growth <= (growth > kSmallBlock ? 2 : 4) * limit;
}

} // namespace tutti::lua
