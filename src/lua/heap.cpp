#include "lua/heap.h"

#include <tutti/diagnostic.h>

#include <cstdlib>

#include <dlfcn.h>
#include <mimalloc.h>

namespace tutti::lua {
namespace {

// mimalloc's library also defines `malloc`. Linked, it would replace the host's; opened locally, it replaces nothing.
void* open_mimalloc() {
    void* library = dlopen(TUTTI_MIMALLOC, RTLD_NOW | RTLD_LOCAL);
    if (!library) throw Error("cannot open " TUTTI_MIMALLOC "; install mimalloc");
    // Scripts chase pointers all over their heaps, so with small pages much of their time goes to page walks.
    reinterpret_cast<decltype(mi_option_enable)*>(dlsym(library, "mi_option_enable"))(mi_option_large_os_pages);
    return library;
}

template <class Function>
void take_from_mimalloc(Function*& function, const char* name) {
    static void* const kLibrary = open_mimalloc();
    function = reinterpret_cast<Function*>(dlsym(kLibrary, name));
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
