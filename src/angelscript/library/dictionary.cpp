// A chained hash table. Its entries never move, so `d[a] = d[b]` is safe, and it is put in order only when listed.
#include "library/dictionary.h"

#include "library/array.h"

#include <tutti/diagnostic.h>

#include <fmt/format.h>

namespace tutti::as {
namespace {

constexpr const char* kWhat = "dictionary";
constexpr std::size_t kFirstBuckets = 8;

constexpr std::size_t padded(std::size_t size) { return (size + alignof(Slot) - 1) / alignof(Slot) * alignof(Slot); }

} // namespace

template <class Visit>
void Dictionary::for_each_entry(const Visit& visit) const {
    for (Entry* first : buckets_)
        for (Entry* entry = first; entry; entry = entry->next) visit(entry);
}

Dictionary::Dictionary(const Element& key, const Element& value, asITypeInfo* type)
    : Container(type), key_(key), value_(value), value_offset_(sizeof(Entry) + padded(key.size())) {
    announce_to_collector();
}

Dictionary::~Dictionary() { Dictionary::discard_contents(); }

Dictionary* Dictionary::make(asITypeInfo* type) { return new Dictionary(Element(*type, 0), Element(*type, 1), type); }

Dictionary* Dictionary::copy() const {
    Owned<Dictionary> copy(new Dictionary(key_, value_, collected_type()));
    for_each_entry([&](Entry* entry) {
        HeldSlot value(value_, value_of(entry));
        Entry* added = copy->add_entry(key_of(entry), entry->hash);
        added->serial = entry->serial;
        value.swap_with(value_of(added));
    });
    copy->insertions_ = insertions_;
    return copy.release();
}

Array* Dictionary::keys(int array_type_id) const {
    Owned<Array> keys(make_array(key_, array_type_id));
    for_each([&](const void* key, const void* /*value*/) { keys->append(key); });
    return keys.release();
}

Array* Dictionary::values(int array_type_id) const {
    Owned<Array> values(make_array(value_, array_type_id));
    for_each([&](const void* /*key*/, const void* value) { values->append(value); });
    return values.release();
}

Array* Dictionary::make_array(const Element& item, int array_type_id) const {
    // Looking the type up takes a lock, and only an array that may be part of a cycle needs it.
    const bool may_cycle = collected_type() && item.is_handle();
    Owned<Array> array(
        Array::make(item, may_cycle ? collected_type()->GetEngine()->GetTypeInfoById(array_type_id) : nullptr));
    array->reserve(size_);
    return array.release();
}

std::vector<Dictionary::Entry*> Dictionary::all_entries() const {
    std::vector<Entry*> entries;
    entries.reserve(size_);
    for_each_entry([&](Entry* entry) { entries.push_back(entry); });
    return entries;
}

std::vector<Dictionary::Entry*> Dictionary::ordered_entries() const {
    std::vector<Entry*> entries = all_entries();
    std::ranges::sort(entries, [&](const Entry* left, const Entry* right) {
        return key_.is_ordered() ? key_.precedes(key_of(left), key_of(right)) : left->serial < right->serial;
    });
    return entries;
}

std::size_t Dictionary::hash_of(const void* key) const {
    if (key_.is_nan(key)) throw Error("NaN cannot be the key of a dictionary");
    return key_.hash(key);
}

Dictionary::Entry* Dictionary::find_entry(const void* key, std::size_t hash) const {
    Entry* entry = buckets_.empty() ? nullptr : buckets_[bucket_of(hash)];
    while (entry && !(entry->hash == hash && key_.same(key_of(entry), key))) entry = entry->next;
    return entry;
}

const void* Dictionary::find(const void* key) const {
    Entry* entry = find_entry(key, hash_of(key));
    return entry ? value_of(entry) : nullptr;
}

const void* Dictionary::at(const void* key) const {
    if (const void* value = find(key)) return value;
    throw Error(fmt::format("the dictionary has no key {}", key_.describe(key)));
}

const void* Dictionary::rebindable_at(const void* key) const {
    if (value_.is_handle()) require_unfrozen(kWhat);
    return at(key);
}

void* Dictionary::slot(const void* key) {
    require_unfrozen(kWhat);
    const std::size_t hash = hash_of(key);
    Entry* entry = find_entry(key, hash);
    return value_of(entry ? entry : add_entry(key, hash));
}

void* Dictionary::writable_at(const void* key) {
    const int old_size = size_;
    void* value = slot(key);
    if (size_ != old_size) value_.furnish(value);
    return value;
}

void Dictionary::set(const void* key, const void* value) { HeldSlot(value_, value).swap_with(slot(key)); }

Dictionary::Entry* Dictionary::add_entry(const void* key, std::size_t hash) {
    const std::size_t entry_size = value_offset_ + value_.size();
    require_room(kWhat, size_ + 1, entry_size);
    if (std::cmp_equal(size_, buckets_.size())) grow();

    HeldSlot held_key(key_, key);
    auto* entry = new (operator new(entry_size)) Entry{nullptr, hash, insertions_++};
    held_key.move_to(entry + 1);
    value_.construct(value_of(entry));
    link(entry);
    ++size_;
    return entry;
}

void Dictionary::link(Entry* entry) { entry->next = std::exchange(buckets_[bucket_of(entry->hash)], entry); }

void Dictionary::grow() {
    std::vector<Entry*> buckets(std::max(kFirstBuckets, 2 * buckets_.size()));
    buckets_.swap(buckets);
    for (Entry* entry : buckets)
        while (entry) link(std::exchange(entry, entry->next));
}

bool Dictionary::remove(const void* key) {
    require_unfrozen(kWhat);
    Entry* entry = find_entry(key, hash_of(key));
    if (!entry) return false;
    Entry** incoming = &buckets_[bucket_of(entry->hash)];
    while (*incoming != entry) incoming = &(*incoming)->next;
    *incoming = entry->next;
    --size_;
    destroy({&entry, 1});
    return true;
}

void Dictionary::clear() {
    require_unfrozen(kWhat);
    discard_contents();
}

void Dictionary::discard_contents() {
    // By insertion where destructors can run, so that their order does not depend on addresses.
    std::vector<Entry*> entries = all_entries();
    if (key_.is_handle() || value_.is_handle()) std::ranges::sort(entries, {}, &Entry::serial);
    buckets_.clear();
    size_ = 0;
    destroy(entries);
}

void Dictionary::destroy(std::span<Entry* const> unlinked) const {
    // A script's destructor may end this dictionary.
    const Element key = key_, value = value_;
    const std::size_t value_offset = value_offset_;
    for (Entry* entry : unlinked) {
        key.destroy(entry + 1, 1);
        value.destroy(reinterpret_cast<std::byte*>(entry) + value_offset, 1);
        operator delete(entry);
    }
}

void Dictionary::for_each_handle(const VisitHandle& visit) const {
    const auto visit_slot = [&](const Element& element, const void* slot) {
        if (element.is_handle() && handle_in(slot)) visit(handle_in(slot), element.type_id());
    };
    for_each_entry([&](Entry* entry) {
        visit_slot(key_, key_of(entry));
        visit_slot(value_, value_of(entry));
    });
}

bool Dictionary::equals(const Container& other) const {
    const auto& dictionary = static_cast<const Dictionary&>(other);
    return size_ == dictionary.size_ && std::ranges::all_of(all_entries(), [&](Entry* entry) {
               Entry* match = dictionary.find_entry(key_of(entry), entry->hash);
               return match && value_.equal(value_of(entry), value_of(match));
           });
}

} // namespace tutti::as
