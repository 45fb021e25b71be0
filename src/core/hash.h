// Hashes that are the same on every machine and in every run, for whatever scripts can see.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace tutti {

constexpr std::uint64_t mix(std::uint64_t seed, std::uint64_t value) {
    std::uint64_t bits = (seed ^ value) + 0x9e3779b97f4a7c15 + (seed << 6U);
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
}

constexpr std::uint64_t stable_hash(std::string_view text) {
    std::uint64_t bits = 0xcbf29ce484222325;
    for (const char letter : text) bits = (bits ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return bits;
}

/// For tables that use the low bits of a hash, and keys that differ in others.
struct MixingHash {
    std::size_t operator()(std::uint64_t key) const { return mix(0, key); }
    std::size_t operator()(const void* key) const { return mix(0, reinterpret_cast<std::uintptr_t>(key)); }
};

struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
};

/// A map that can be searched with a string_view.
template <class T>
using TextMap = std::unordered_map<std::string, T, TextHash, std::equal_to<>>;

} // namespace tutti
