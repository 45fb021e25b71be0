#pragma once

#include <compare>
#include <cstdint>

namespace tutti {

/// Names an object without keeping it alive. The generation tells it from whatever takes its slot later.
template <class Tag>
struct Handle {
    std::uint32_t slot = 0; ///< Slot 0 is never issued.
    std::uint32_t generation = 0;

    explicit operator bool() const { return slot != 0; }
    auto operator<=>(const Handle&) const = default;
};

class Node;
using NodeId = Handle<Node>;

} // namespace tutti
