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
    bool precedes(const void* left, const void* right) const;
    void sort(void* slots, std::size_t count) const;
    std::size_t hash(const void* slot) const;
    bool is_nan(const void* slot) const;
    /// For messages: `"gold"`, `7`, `that Critter`.
    std::string describe(const void* slot) const;

private:
    bool is_plain() const { return type_id_ != kTypeId<std::string> && type_id_ != kTypeId<Value>; }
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

inline void* handle_in(const void* slot) { return *static_cast<void* const*>(slot); }

} // namespace tutti::as
