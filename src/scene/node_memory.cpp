#include "scene/node_memory.h"

#include "core/cache_line.h"

#include <algorithm>
#include <new>

namespace tutti {

void* NodeMemory::take(const TypeInfo& type) {
    constexpr std::size_t kBlockBytes = 64U << 10U;
    if (free_.size() <= type.index) free_.resize(type.index + 1);
    std::vector<void*>& free = free_[type.index];

    if (free.empty()) {
        const std::size_t alignment = std::max(type.alignment, kCacheLine);
        const std::size_t stride = (type.size + alignment - 1) / alignment * alignment;
        const std::size_t count = std::max<std::size_t>(1, kBlockBytes / stride);
        auto* block = static_cast<std::byte*>(std::aligned_alloc(alignment, count * stride));
        if (!block) throw std::bad_alloc();
        blocks_.emplace_back(block);
        for (std::size_t index = count; index-- > 0;) free.push_back(block + index * stride);
    }
    void* memory = free.back();
    free.pop_back();
    return memory;
}

} // namespace tutti
