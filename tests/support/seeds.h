#pragma once

#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

namespace tutti::test {

/// TUTTI_SEEDS seeds in a row, from TUTTI_FIRST_SEED on.
inline std::vector<std::uint64_t> seeds(std::uint64_t usual_count) {
    const auto setting = [](const char* name, std::uint64_t usual) -> std::uint64_t {
        const char* text = std::getenv(name); // NOLINT(concurrency-mt-unsafe): no pool exists yet.
        return text ? std::stoull(text) : usual;
    };
    std::vector<std::uint64_t> all(setting("TUTTI_SEEDS", usual_count));
    std::iota(all.begin(), all.end(), setting("TUTTI_FIRST_SEED", 1));
    return all;
}

} // namespace tutti::test
