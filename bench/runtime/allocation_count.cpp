// Every form of `new` is replaced, since an allocator that is linked in may define those that are left.
#include "runtime/allocation_count.h"

#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

constexpr std::align_val_t kUsualAlignment{alignof(std::max_align_t)};

std::atomic<std::uint64_t> count;

void* try_allocate(std::size_t size, std::align_val_t alignment = kUsualAlignment) noexcept {
    count.fetch_add(1, std::memory_order_relaxed);
    if (alignment <= kUsualAlignment) return std::malloc(size);
    void* block = nullptr;
    return posix_memalign(&block, static_cast<std::size_t>(alignment), size) == 0 ? block : nullptr;
}

void* allocate(std::size_t size, std::align_val_t alignment = kUsualAlignment) {
    if (void* block = try_allocate(size, alignment)) return block;
    throw std::bad_alloc();
}

} // namespace

std::uint64_t tutti::bench::allocation_count() { return count.load(std::memory_order_relaxed); }

using std::align_val_t, std::nothrow_t;

void* operator new(size_t size) { return allocate(size); }
void* operator new[](size_t size) { return allocate(size); }
void* operator new(size_t size, align_val_t to) { return allocate(size, to); }
void* operator new[](size_t size, align_val_t to) { return allocate(size, to); }
void* operator new(size_t size, const nothrow_t&) noexcept { return try_allocate(size); }
void* operator new[](size_t size, const nothrow_t&) noexcept { return try_allocate(size); }
void* operator new(size_t size, align_val_t to, const nothrow_t&) noexcept { return try_allocate(size, to); }
void* operator new[](size_t size, align_val_t to, const nothrow_t&) noexcept { return try_allocate(size, to); }

void operator delete(void* block) noexcept { std::free(block); }
void operator delete[](void* block) noexcept { std::free(block); }
void operator delete(void* block, size_t) noexcept { std::free(block); }
void operator delete[](void* block, size_t) noexcept { std::free(block); }
void operator delete(void* block, align_val_t) noexcept { std::free(block); }
void operator delete[](void* block, align_val_t) noexcept { std::free(block); }
void operator delete(void* block, size_t, align_val_t) noexcept { std::free(block); }
void operator delete[](void* block, size_t, align_val_t) noexcept { std::free(block); }
