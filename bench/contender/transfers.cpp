#include "contender/transfers.h"

#include <algorithm>
#include <numeric>
#include <random>

#include <fmt/core.h>

namespace tutti::bench {

std::vector<Transfer> make_transfers(std::string_view pairs, int count) {
    std::mt19937 random(1);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    const auto other_than = [&](int critter) { return (critter + 1 + below(kCritters - 1)) % kCritters; };

    // In the order of their creation, disjoint pairs would be kinder to the cache than random ones.
    std::vector<int> shuffled(kCritters);
    std::iota(shuffled.begin(), shuffled.end(), 0);
    std::shuffle(shuffled.begin(), shuffled.end(), random);

    std::vector<Transfer> transfers;
    for (int job = 0; job < count; ++job) {
        if (pairs == "random") {
            const int payer = below(kCritters);
            transfers.push_back({payer, other_than(payer)});
        } else if (pairs == "disjoint") {
            transfers.push_back({shuffled[2 * job % kCritters], shuffled[(2 * job + 1) % kCritters]});
        } else if (pairs == "one") {
            transfers.push_back({other_than(0), 0});
        } else {
            throw std::runtime_error(fmt::format("there are no pairs \"{}\"", pairs));
        }
    }
    return transfers;
}

void check_gold(const std::vector<Transfer>& transfers, const std::vector<int>& gold) {
    std::vector<int> expected(kCritters);
    for (const auto& [payer, payee] : transfers) {
        --expected[payer];
        ++expected[payee];
    }
    for (int i = 0; i < kCritters; ++i)
        if (gold.at(i) != expected[i])
            throw std::runtime_error(fmt::format("critter {} has {} gold instead of {}", i, gold[i], expected[i]));
}

} // namespace tutti::bench
