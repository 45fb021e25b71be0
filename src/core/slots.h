#pragma once

#include <tutti/handle.h>

#include <algorithm>
#include <vector>

namespace tutti {

/// Makes room for many items at once, without giving up the doubling that keeps small additions cheap.
template <class T>
void reserve_more(std::vector<T>& items, std::size_t more) {
    if (items.size() + more > items.capacity()) items.reserve(std::max(items.size() + more, 2 * items.size()));
}

/// A vector whose freed places are used again. Index 0 is never handed out, so it can mean "none".
template <class T>
class Slab {
public:
    std::uint32_t add(T item) {
        if (free_.empty()) {
            items_.push_back(std::move(item));
            return static_cast<std::uint32_t>(items_.size() - 1);
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        items_[index] = std::move(item);
        return index;
    }
    void release(std::uint32_t index) {
        items_[index] = T{};
        free_.push_back(index);
    }

    T& operator[](std::uint32_t index) { return items_[index]; }
    const T& operator[](std::uint32_t index) const { return items_[index]; }
    T* data() { return items_.data(); }
    std::size_t size() const { return items_.size() - free_.size() - 1; }
    /// One more than the highest index so far.
    std::size_t extent() const { return items_.size(); }
    void reserve(std::size_t more) { reserve_more(items_, more); }

private:
    std::vector<T> items_ = std::vector<T>(1);
    std::vector<std::uint32_t> free_;
};

/// A Slab whose items are named by generational handles.
template <class T, class Tag = T>
class SlotMap : private Slab<T> {
public:
    using Slab<T>::operator[];
    using Slab<T>::extent;
    using Slab<T>::reserve;
    using Slab<T>::size;

    Handle<Tag> add(T item) {
        const std::uint32_t slot = Slab<T>::add(std::move(item));
        generations_.resize(extent(), 1);
        return handle(slot);
    }
    void release(std::uint32_t slot) {
        // On release, not on reuse: old handles must already fail while the slot stands empty.
        ++generations_[slot];
        Slab<T>::release(slot);
    }

    Handle<Tag> handle(std::uint32_t slot) const { return {slot, generations_[slot]}; }
    bool contains(Handle<Tag> handle) const {
        return handle && handle.slot < generations_.size() && generations_[handle.slot] == handle.generation;
    }

private:
    std::vector<std::uint32_t> generations_{0};
};

} // namespace tutti
