#include "core/fast_heap.h"

#include <tutti/diagnostic.h>

#include <cstdlib>

#include <dlfcn.h>
#include <mimalloc.h>

namespace tutti {
namespace {

template <class Function>
Function* find(void* library, const char* name) {
    return reinterpret_cast<Function*>(dlsym(library, name));
}

// mimalloc's library also defines `malloc`. Linked, it would replace the host's; opened locally, it replaces nothing.
FastHeap open_mimalloc() {
    void* library = dlopen(TUTTI_MIMALLOC, RTLD_NOW | RTLD_LOCAL);
    if (!library) throw Error("cannot open " TUTTI_MIMALLOC "; install mimalloc");
    // Scripts chase pointers all over their heaps, so with small pages much of their time goes to page walks.
    find<decltype(mi_option_enable)>(library, "mi_option_enable")(mi_option_large_os_pages);
    return {find<decltype(mi_malloc)>(library, "mi_malloc"), find<decltype(mi_realloc)>(library, "mi_realloc"),
            find<decltype(mi_free)>(library, "mi_free")};
}

} // namespace

const FastHeap& fast_heap() {
    // A sanitizer has to see the allocations.
    static const FastHeap kHeap = TUTTI_SANITIZED ? FastHeap{std::malloc, std::realloc, std::free} : open_mimalloc();
    return kHeap;
}

} // namespace tutti
