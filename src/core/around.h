#pragma once

#include <vector>

namespace tutti {

/// The few entries of a sorted map or set on either side of a key: enough to suggest a name from, however many there
/// are.
template <class Map>
std::vector<typename Map::value_type> around(const Map& map, const typename Map::key_type& key) {
    constexpr int kEachWay = 16;
    auto first = map.lower_bound(key), end = first;
    for (int step = 0; step < kEachWay; ++step) {
        if (first != map.begin()) --first;
        if (end != map.end()) ++end;
    }
    return {first, end};
}

} // namespace tutti
