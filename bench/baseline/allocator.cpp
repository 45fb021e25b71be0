#include "baseline/allocator.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace tutti::bench::baseline {
namespace {

constexpr std::size_t kGrain = 8;
constexpr std::size_t kLargestPooled = 512;
constexpr std::size_t kSlabSize = 16384;

void* free_lists[kLargestPooled / kGrain + 1];

std::size_t size_class(std::size_t size) { return (size + kGrain - 1) / kGrain; }
void*& next_of(void* block) { return *static_cast<void**>(block); }

void release(void* block, std::size_t size) {
    if (size > kLargestPooled) return std::free(block);
    next_of(block) = std::exchange(free_lists[size_class(size)], block);
}

void* acquire(std::size_t size) {
    if (size > kLargestPooled) return std::malloc(size);
    void*& head = free_lists[size_class(size)];
    if (!head) [[unlikely]] {
        auto* slab = static_cast<char*>(std::malloc(kSlabSize));
        if (!slab) return nullptr;
        const std::size_t stride = size_class(size) * kGrain;
        for (std::size_t i = kSlabSize / stride; i--;) release(slab + i * stride, size);
    }
    return std::exchange(head, next_of(head));
}

} // namespace

void* allocate(void*, void* old_block, std::size_t old_size, std::size_t size) {
    if (!old_block) return size ? acquire(size) : nullptr;
    if (old_size > kLargestPooled && size > kLargestPooled) return std::realloc(old_block, size);
    void* block = nullptr;
    if (size) {
        block = acquire(size);
        if (!block) return nullptr;
        std::memcpy(block, old_block, std::min(old_size, size));
    }
    release(old_block, old_size);
    return block;
}

} // namespace tutti::bench::baseline
