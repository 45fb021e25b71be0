#pragma once

#include "library/element.h"

#include <utility>

namespace tutti::as {

/// Reads the buffer in which AngelScript passes `{a, b}`: a count, then the slots, which it aligns to at most four.
class ListReader {
public:
    explicit ListReader(const void* buffer) : start_(static_cast<const std::byte*>(buffer)) {}

    int count() const { return *reinterpret_cast<const int*>(start_); }

    const void* next(const Element& element) {
        if (element.size() >= kAlignment) offset_ = (offset_ + kAlignment - 1) / kAlignment * kAlignment;
        return start_ + std::exchange(offset_, offset_ + element.size());
    }

private:
    static constexpr std::size_t kAlignment = 4;

    const std::byte* start_;
    std::size_t offset_ = sizeof(int);
};

} // namespace tutti::as
