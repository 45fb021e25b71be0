#pragma once

#include <cstddef>
#include <new>

namespace tutti {

/// mimalloc's functions, or under a sanitizer the system's.
struct FastHeap {
    void* (*allocate)(std::size_t);
    void* (*reallocate)(void*, std::size_t);
    void (*free)(void*);
};

/// Throws Error if mimalloc is not installed.
const FastHeap& fast_heap();

/// A base for small objects that one thread makes and another frees, for which the system's allocator takes a lock.
struct OnFastHeap {
    static void* operator new(std::size_t size) {
        if (void* block = fast_heap().allocate(size)) return block;
        throw std::bad_alloc();
    }
    static void operator delete(void* block) { fast_heap().free(block); }
};

} // namespace tutti
