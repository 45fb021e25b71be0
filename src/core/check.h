#pragma once

namespace tutti {

inline constexpr bool kChecked = TUTTI_CHECKED;

[[noreturn]] void broken_invariant(const char* file, int line, const char* rule);

} // namespace tutti

/// A rule of tutti's own that no input can break. Only checked builds test it.
#define TUTTI_ASSERT(condition, rule)                                                                                  \
    (!::tutti::kChecked || (condition) ? void() : ::tutti::broken_invariant(__FILE__, __LINE__, rule))
