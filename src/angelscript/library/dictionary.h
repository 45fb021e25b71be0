#pragma once

#include "library/container.h"

#include <span>
#include <vector>

namespace tutti::as {

class Array;

/// `dict<K,V>`. Keys and values are passed as the addresses of slots, and an entry stays where it is until removed.
/// A NaN key, too many entries and a change to a frozen dictionary throw Error.
class Dictionary final : public Container {
public:
    /// These return one reference.
    static Dictionary* make(asITypeInfo* type);
    Dictionary* copy() const;
    /// `array_type_id` is that of the result.
    Array* keys(int array_type_id) const;
    Array* values(int array_type_id) const;

    const Element& key() const { return key_; }
    const Element& value() const { return value_; }
    int size() const { return size_; }
    /// Null if there is no such key.
    const void* find(const void* key) const;
    /// Throws if there is no such key.
    const void* at(const void* key) const;
    /// Also throws for a null handle.
    const void* non_null_at(const void* key) const { return non_null(value_, at(key)); }
    /// For `[]` on a const dictionary, through which AngelScript still lets a script rebind a handle.
    const void* rebindable_at(const void* key) const;

    /// Calls `visit(key, value)` by ascending key, or for handles and `any` in the order of insertion.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (Entry* entry : ordered_entries()) visit(key_of(entry), static_cast<const void*>(value_of(entry)));
    }

    /// The key's value, which is zero, empty or null if it is new. A handle that is put there owns one reference.
    void* slot(const void* key);
    /// Like `slot`, but a new value that is a container is empty instead of null.
    void* writable_at(const void* key);
    void set(const void* key, const void* value);
    /// Returns whether there was such a key.
    bool remove(const void* key);
    void clear();

    void for_each_handle(const VisitHandle& visit) const override;
    bool equals(const Container& other) const override;

private:
    /// The key's slot follows it in memory, and then the value's.
    struct Entry {
        Entry* next; ///< In its bucket.
        std::size_t hash;
        std::uint64_t serial; ///< Counts insertions.
    };

    Dictionary(const Element& key, const Element& value, asITypeInfo* type);
    ~Dictionary() override;

    static const void* key_of(const Entry* entry) { return entry + 1; }
    void* value_of(Entry* entry) const { return reinterpret_cast<std::byte*>(entry) + value_offset_; }
    std::size_t bucket_of(std::size_t hash) const { return hash & (buckets_.size() - 1); }
    std::size_t hash_of(const void* key) const;
    Entry* find_entry(const void* key, std::size_t hash) const;
    template <class Visit>
    void for_each_entry(const Visit& visit) const;
    std::vector<Entry*> all_entries() const;
    std::vector<Entry*> ordered_entries() const;
    Array* make_array(const Element& item, int array_type_id) const;

    Entry* add_entry(const void* key, std::size_t hash);
    void link(Entry* entry);
    void grow();
    void destroy(std::span<Entry* const> unlinked) const;
    void discard_contents() override;

    Element key_, value_;
    std::vector<Entry*> buckets_; ///< None, or a power of two.
    std::uint64_t insertions_ = 0;
    std::uint32_t value_offset_;
    int size_ = 0;
};

} // namespace tutti::as
