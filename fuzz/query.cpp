// The first line is a query, and each byte after it adds a node to a tree. From every node, `search` must give its
// matches once each and in tree order, and among them the one that `find` gives.
#include "scene/query.h"

#include "target.h"

#include <algorithm>

namespace tutti::fuzz {
namespace {

void grow(Tree& tree, const TypeInfo& type, std::string_view plan) {
    tree.global_root = tree.add(type, "global", 0);
    Slot last = tree.world_root = tree.add(type, "world", 0);
    for (const unsigned char step : plan) {
        for (unsigned climbs = step >> 5U; climbs > 0 && tree[last].parent; --climbs) last = tree[last].parent;
        last = tree.add(type, std::string(1, static_cast<char>('a' + step % 4)), last);
        tree[last].is_instance = (step & 16U) != 0;
    }
}

void try_query(std::string_view text, std::string_view plan) {
    Query query;
    try {
        query = Query::parse(text);
    } catch (const Error&) {
        return;
    }
    const TypeInfo type{.size = 1};
    Tree tree(type);
    grow(tree, type, plan);
    for (Slot asker = 1; asker < tree.extent(); ++asker) {
        // Slots were given out in tree order.
        const std::vector<Slot> matches = find_all(tree, asker, query);
        require(std::ranges::adjacent_find(matches, std::greater_equal()) == matches.end(), "matches are out of order");
        const Slot first = find_first(tree, asker, query);
        require(!first || std::ranges::binary_search(matches, first), "search misses what find gives");
    }
}

} // namespace
} // namespace tutti::fuzz

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    constexpr std::size_t kMostNodes = 64;
    const std::string_view input(data, size);
    const std::string_view text = input.substr(0, input.find('\n'));
    tutti::fuzz::try_query(text, input.substr(text.size(), kMostNodes));
    return 0;
}
