#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace tutti::test {

/// Does without the standard distributions, so that a seed means the same project with every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    /// Both ends are included.
    int between(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1)); }
    bool one_in(int count) { return between(1, count) == 1; }

    template <class List>
    auto pick(const List& list) {
        return list[between(0, static_cast<int>(std::size(list)) - 1)];
    }

private:
    std::mt19937_64 engine_;
};

} // namespace tutti::test
