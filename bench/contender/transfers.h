// The jobs that every server contender runs: each moves one gold between two critters.
#pragma once

#include <string_view>
#include <vector>

namespace tutti::bench {

inline constexpr int kCritters = 10'000;

struct Transfer {
    int payer = 0;
    int payee = 0;
};

/// The same list in every process. `pairs` is "random"; "disjoint", where a critter's jobs are 5,000 apart; or "one",
/// where all pay the same critter.
std::vector<Transfer> make_transfers(std::string_view pairs, int count);

/// Throws unless each critter, having begun with nothing, has just what the transfers leave it.
void check_gold(const std::vector<Transfer>& transfers, const std::vector<int>& gold);

} // namespace tutti::bench
