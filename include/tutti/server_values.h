// The value types of server and client scripts. A script's variable has the very layout of its struct here.
#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace tutti {

/// A `uint64` that is too large for a signed one.
struct Unsigned {
    std::uint64_t value = 0;
    auto operator<=>(const Unsigned&) const = default;
};

/// `hstring`: a text that its server has interned. It is valid for as long as that server lives.
struct Name {
    const std::string* interned = nullptr; ///< Null for the empty name.

    std::string_view text() const { return interned ? std::string_view(*interned) : std::string_view(); }
    explicit operator bool() const { return interned != nullptr; }
    bool operator==(const Name&) const = default;
    auto operator<=>(const Name& other) const { return text() <=> other.text(); }
};

/// `ident`: an entity's id, or 0 for none.
struct Ident {
    std::int64_t value = 0;
    auto operator<=>(const Ident&) const = default;
};

/// `mpos`
struct MapCell {
    std::int32_t x = 0, y = 0;
    auto operator<=>(const MapCell&) const = default;
};

/// `msize`
struct MapSize {
    std::int32_t width = 0, height = 0;
    auto operator<=>(const MapSize&) const = default;
};

/// `mdir`
struct Direction {
    std::int32_t angle = 0; ///< From 0 to 359.

    static constexpr Direction of_degrees(std::int64_t degrees) {
        return {static_cast<std::int32_t>((degrees % 360 + 360) % 360)};
    }
    auto operator<=>(const Direction&) const = default;
};

/// `timespan`
using Timespan = std::chrono::nanoseconds;
/// `nanotime`
using Instant = std::chrono::time_point<std::chrono::steady_clock, Timespan>;

} // namespace tutti
