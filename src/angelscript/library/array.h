#pragma once

#include "library/container.h"

namespace tutti::as {

/// `array<T>`. Items are passed as the addresses of slots, which may lie in the array itself.
/// A bad index, too many items and a change to a frozen array throw Error.
class Array final : public Container {
public:
    /// These return one reference.
    static Array* make(asITypeInfo* type);
    /// `type` may be null if such items cannot form a cycle.
    static Array* make(const Element& item, asITypeInfo* type = nullptr);
    Array* copy() const;

    const Element& item() const { return item_; }
    int size() const { return size_; }
    const void* at(int index) const;
    /// Throws for a null handle.
    const void* non_null_at(int index) const;
    void* writable_at(int index);
    /// For `[]` on a const array, through which AngelScript still lets a script rebind a handle.
    const void* rebindable_at(int index) const;
    /// -1 if there is none.
    int find(const void* item) const;

    void reserve(int capacity);
    /// A zero, empty or null slot for the caller to fill. A handle that is put there owns one reference.
    void* append();
    void append(const void* item);
    void append_all(const Array& other);
    void insert(int index, const void* item);
    void remove_at(int index);
    void resize(int size);
    void clear() { resize(0); }
    void reverse();
    void sort();
    void swap_contents(Array& other);

    void require_unfrozen() const { Container::require_unfrozen("array"); }
    void for_each_handle(const VisitHandle& visit) const override;
    bool equals(const Container& other) const override;

private:
    Array(const Element& item, asITypeInfo* type) : Container(type), item_(item) {}
    ~Array() override;

    std::byte* slot(int index) const { return slots_ + static_cast<std::size_t>(index) * item_.size(); }
    void require_index(int index, int end) const;
    void make_room_for(int count);
    void truncate(int size);
    void discard_contents() override;

    Element item_;
    std::byte* slots_ = nullptr;
    int size_ = 0, capacity_ = 0;
};

} // namespace tutti::as
