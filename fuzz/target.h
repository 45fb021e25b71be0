#pragma once

#include <cstdlib>
#include <iostream>
#include <string_view>

/// What each target defines, under the name that libFuzzer calls.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size); // NOLINT(readability-identifier-naming)

namespace tutti::fuzz {

inline void require(bool holds, std::string_view complaint) {
    if (holds) return;
    std::cerr << complaint << '\n';
    std::abort();
}

} // namespace tutti::fuzz
