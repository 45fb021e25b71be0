#include "core/check.h"

#include <cstdio>
#include <cstdlib>

namespace tutti {

void broken_invariant(const char* file, int line, const char* rule) {
    std::fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, rule);
    std::abort();
}

} // namespace tutti
