#pragma once

#include "library/stored_types.h"

namespace tutti::as {

/// The type of a container's items or keys. It works on slots, each of which holds a value or a counted handle.
class Element {
public:
    /// Of a value id.
    explicit Element(int type_id);
    /// Of one of a template instance's subtypes.
    Element(const asITypeInfo& container, asUINT subtype);

    int type_id() const { return type_id_; }
    std::size_t size() const { return size_; }
    bool is_handle() const { return handle_type_ != nullptr; }
    bool is_container() const { return is_handle() && (type_id_ & asTYPEID_TEMPLATE) != 0; }
    /// Whether `sort` and `precedes` may be used.
    bool is_ordered() const { return !is_handle() && type_id_ != kTypeId<Value>; }

    // These fill raw memory.
    /// Zero, empty or null.
    void construct(void* slot) const;
    void copy(void* slot, const void* original) const;
    /// Leaves raw memory behind. The two ranges may overlap.
    void relocate(void* slots, void* originals, std::size_t count) const;

    /// Gives a slot that was just constructed what a script expects there: an empty container instead of null.
    void furnish(void* slot) const;
    /// Releasing a handle can run a script's destructor, so the slots must be out of their container by now.
    void destroy(void* slots, std::size_t count) const;
    void swap(void* left, void* right) const;

    /// Handles are the same if they refer to one object.
    bool same(const void* left, const void* right) const;
    /// Like `same`, but containers compare by their contents.
    bool equal(const void* left, const void* right) const;
    /// The index of the first that is the `same`, or else `count`.
    std::size_t find(const void* slots, std::size_t count, const void* wanted) const;
    bool precedes(const void* left, const void* right) const;
    void sort(void* slots, std::size_t count) const;
    std::size_t hash(const void* slot) const;
    bool is_nan(const void* slot) const;
    /// For messages: `"gold"`, `7`, `that Critter`.
    std::string describe(const void* slot) const;

private:
    template <class Visit>
    auto with_type(const Visit& visit) const;

    int type_id_;
    std::uint32_t size_ = sizeof(void*);
    asITypeInfo* handle_type_ = nullptr;
};

/// Room for one slot of any type.
struct Slot {
    alignas(Value) std::byte bytes[sizeof(Value)];
};

/// A copy of a slot on its way into a container.
class HeldSlot {
public:
    HeldSlot(const Element& element, const void* original) : element_(element) { element_.copy(&slot_, original); }
    HeldSlot(const HeldSlot&) = delete;
    HeldSlot& operator=(const HeldSlot&) = delete;
    ~HeldSlot() {
        if (is_held_) element_.destroy(&slot_, 1);
    }

    void move_to(void* raw_memory) {
        element_.relocate(raw_memory, &slot_, 1);
        is_held_ = false;
    }
    void swap_with(void* slot) { element_.swap(&slot_, slot); }

private:
    Element element_;
    Slot slot_;
    bool is_held_ = true;
};

inline void* handle_in(const void* slot) { return *static_cast<void* const*>(slot); }

} // namespace tutti::as
