#include "library/array.h"

#include <tutti/diagnostic.h>

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/format.h>

namespace tutti::as {
namespace {

[[noreturn]] void refuse_index(int index, int size) {
    throw Error(fmt::format("index {} is out of range for an array of length {}", index, size));
}

void require_length(int length) {
    if (length < 0) throw Error(fmt::format("an array cannot have the negative length {}", length));
}

} // namespace

Array* Array::make(asITypeInfo* type) { return make(Element(*type, 0), type); }

Array* Array::make(const Element& item, asITypeInfo* type) {
    auto* array = new Array(item, type);
    array->announce_to_collector();
    return array;
}

Array* Array::copy() const {
    Owned<Array> array(make(item_, collected_type()));
    array->append_all(*this);
    return array.release();
}

Array::~Array() { Array::discard_contents(); }

void Array::require_index(int index, int end) const {
    if (static_cast<unsigned>(index) >= static_cast<unsigned>(end)) refuse_index(index, size_);
}

const void* Array::at(int index) const {
    require_index(index, size_);
    return slot(index);
}

const void* Array::non_null_at(int index) const { return non_null(item_, at(index)); }

void* Array::writable_at(int index) {
    require_unfrozen();
    require_index(index, size_);
    return slot(index);
}

const void* Array::rebindable_at(int index) const {
    if (item_.is_handle()) require_unfrozen();
    return at(index);
}

int Array::find(const void* item) const {
    const std::size_t index = item_.find(slots_, size_, item);
    return std::cmp_less(index, size_) ? static_cast<int>(index) : -1;
}

void Array::reserve(int capacity) {
    require_unfrozen();
    require_length(capacity);
    if (capacity <= capacity_) return;
    require_room("array", capacity, item_.size());
    auto* slots = static_cast<std::byte*>(operator new(capacity* item_.size()));
    item_.relocate(slots, slots_, size_);
    operator delete(std::exchange(slots_, slots));
    capacity_ = capacity;
}

void Array::make_room_for(int count) {
    require_unfrozen();
    if (count <= capacity_ - size_) return;
    const int doubled = std::clamp(2 * capacity_, 4, static_cast<int>(most_items(item_.size())));
    reserve(std::max(size_ + count, doubled));
}

void* Array::append() {
    make_room_for(1);
    item_.construct(slot(size_));
    return slot(size_++);
}

void Array::append(const void* item) {
    if (size_ == capacity_) return insert(size_, item);
    require_unfrozen();
    item_.copy(slot(size_), item);
    ++size_;
}

void Array::append_all(const Array& other) {
    const int count = other.size_;
    make_room_for(count);
    for (int index = 0; index < count; ++index) append(other.slot(index));
}

void Array::insert(int index, const void* item) {
    require_index(index, size_ + 1);
    // Copied first, because making room moves the array's own items.
    HeldSlot copy(item_, item);
    make_room_for(1);
    item_.relocate(slot(index + 1), slot(index), size_ - index);
    copy.move_to(slot(index));
    ++size_;
}

void Array::remove_at(int index) {
    Slot removed;
    item_.relocate(&removed, writable_at(index), 1);
    --size_;
    item_.relocate(slot(index), slot(index + 1), size_ - index);
    item_.destroy(&removed, 1);
}

void Array::resize(int size) {
    require_length(size);
    make_room_for(size - size_);
    while (size_ < size) item_.furnish(append());
    if (size < size_) truncate(size);
}

void Array::truncate(int size) {
    const int count = size_ - size;
    if (!item_.is_handle()) {
        size_ = size;
        return item_.destroy(slot(size), count);
    }
    const std::span tail(reinterpret_cast<void**>(slot(size)), count);
    std::vector<void*> removed(tail.begin(), tail.end());
    size_ = size;
    item_.destroy(removed.data(), removed.size());
}

void Array::discard_contents() {
    std::byte* slots = std::exchange(slots_, nullptr);
    capacity_ = 0;
    item_.destroy(slots, std::exchange(size_, 0));
    operator delete(slots);
}

void Array::reverse() {
    require_unfrozen();
    for (int low = 0, high = size_ - 1; low < high; ++low, --high) item_.swap(slot(low), slot(high));
}

void Array::sort() {
    require_unfrozen();
    if (!item_.is_ordered()) throw Error("handles and `any` values have no order; use sort(less) for them");
    item_.sort(slots_, size_);
}

void Array::swap_contents(Array& other) {
    require_unfrozen();
    std::swap(slots_, other.slots_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
}

void Array::for_each_handle(const VisitHandle& visit) const {
    if (!item_.is_handle()) return;
    for (int index = 0; index < size_; ++index)
        if (void* object = handle_in(slot(index))) visit(object, item_.type_id());
}

bool Array::equals(const Container& other) const {
    const auto& array = static_cast<const Array&>(other);
    if (size_ != array.size_) return false;
    for (int index = 0; index < size_; ++index)
        if (!item_.equal(slot(index), array.slot(index))) return false;
    return true;
}

} // namespace tutti::as
