#include "lua/heap.h"

#include <tutti/diagnostic.h>

#include <cstdlib>

#include <dlfcn.h>

namespace tutti::lua {
namespace {

// mimalloc's library also defines `malloc`. Linked, it would replace the host's; opened locally, it replaces nothing.
template <class Function>
void take_from_mimalloc(Function*& function, const char* name) {
    static void* const library = dlopen(TUTTI_MIMALLOC, RTLD_NOW | RTLD_LOCAL);
    if (!library) throw Error("cannot open " TUTTI_MIMALLOC "; install mimalloc");
    function = reinterpret_cast<Function*>(dlsym(library, name));
}

} // namespace

Heap::Heap() : allocate_(std::malloc), reallocate_(std::realloc), free_(std::free) {
    if (TUTTI_SANITIZED) return; // A sanitizer has to see the allocations.
    take_from_mimalloc(allocate_, "mi_malloc");
    take_from_mimalloc(reallocate_, "mi_realloc");
    take_from_mimalloc(free_, "mi_free");
}

void* Heap::reallocate(void* heap, void* block, std::size_t old_size, std::size_t size) noexcept {
    Heap& self = *static_cast<Heap*>(heap);
    void* result = nullptr;
    if (size == 0)
        self.free_(block);
    else if (!(result = block ? self.reallocate_(block, size) : self.allocate_(size)))
        return nullptr;
    self.bytes_ += size - old_size;
    return result;
}

} // namespace tutti::lua
