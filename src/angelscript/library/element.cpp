#include "library/element.h"

#include "core/hash.h"
#include "library/container.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

namespace tutti::as {
namespace {

static_assert(sizeof(std::string) <= sizeof(Slot));

template <class T>
const T& held_in(const void* slot) {
    return *static_cast<const T*>(slot);
}

/// NaN comes last, since sorting needs an order of all values.
template <class T>
bool is_before(const T& left, const T& right) {
    if constexpr (std::floating_point<T>)
        return left < right || (std::isnan(right) && !std::isnan(left));
    else if constexpr (std::totally_ordered<T>)
        return left < right;
    else
        return false;
}

template <class T>
std::size_t hash_of(const T& held) {
    if constexpr (std::same_as<T, std::string>) {
        return TextHash()(held);
    } else if constexpr (std::same_as<T, Value>) {
        return held.is_numeric() ? hash_of(held.number()) : hash_of(to_string(held));
    } else if constexpr (std::floating_point<T>) {
        return held == 0 ? 0 : mix(0, std::bit_cast<std::uint64_t>(static_cast<double>(held))); // -0 equals 0.
    } else {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &held, sizeof held);
        return mix(0, bits);
    }
}

template <class T>
void relocate_each(void* slots, void* originals, std::size_t count) {
    T* to = static_cast<T*>(slots);
    T* from = static_cast<T*>(originals);
    const bool is_backwards = std::greater()(to, from);
    for (std::size_t step = 0; step < count; ++step) {
        const std::size_t index = is_backwards ? count - 1 - step : step;
        std::construct_at(to + index, std::move(from[index]));
        std::destroy_at(from + index);
    }
}

} // namespace

template <class Visit>
auto Element::with_type(const Visit& visit) const {
    return is_handle() ? visit(std::type_identity<void*>()) : with_stored_type(type_id_, visit);
}

Element::Element(int type_id) : type_id_(type_id) {
    if (!is_handle_id(type_id)) size_ = with_type([]<class T>(std::type_identity<T>) { return sizeof(T); });
}

Element::Element(const asITypeInfo& container, asUINT subtype) : Element(container.GetSubTypeId(subtype)) {
    if (is_handle_id(type_id_)) handle_type_ = container.GetSubType(subtype);
}

void Element::construct(void* slot) const {
    with_type([&]<class T>(std::type_identity<T>) { new (slot) T(); });
}

void Element::copy(void* slot, const void* original) const {
    with_type([&]<class T>(std::type_identity<T>) { new (slot) T(held_in<T>(original)); });
    if (is_handle()) handle_type_->GetEngine()->AddRefScriptObject(handle_in(slot), handle_type_);
}

void Element::relocate(void* slots, void* originals, std::size_t count) const {
    if (count == 0) return;
    switch (type_id_) {
    case kTypeId<std::string>: return relocate_each<std::string>(slots, originals, count);
    case kTypeId<Value>: return relocate_each<Value>(slots, originals, count);
    default: std::memmove(slots, originals, count * size_);
    }
}

void Element::furnish(void* slot) const {
    if (is_container()) new (slot) void*(Container::make(handle_type_));
}

void Element::destroy(void* slots, std::size_t count) const {
    if (type_id_ == kTypeId<std::string>) std::destroy_n(static_cast<std::string*>(slots), count);
    if (type_id_ == kTypeId<Value>) std::destroy_n(static_cast<Value*>(slots), count);
    if (!is_handle()) return;
    // A destructor may end the container that this Element is part of.
    asITypeInfo* type = handle_type_;
    for (void* object : std::span(static_cast<void**>(slots), count))
        if (object) type->GetEngine()->ReleaseScriptObject(object, type);
}

void Element::swap(void* left, void* right) const {
    Slot spare;
    relocate(&spare, left, 1);
    relocate(left, right, 1);
    relocate(right, &spare, 1);
}

bool Element::same(const void* left, const void* right) const {
    return with_type([&]<class T>(std::type_identity<T>) { return held_in<T>(left) == held_in<T>(right); });
}

bool Element::equal(const void* left, const void* right) const {
    if (!is_container() || !handle_in(left) || !handle_in(right)) return same(left, right);
    return static_cast<const Container*>(handle_in(left))->equals(*static_cast<const Container*>(handle_in(right)));
}

std::size_t Element::find(const void* slots, std::size_t count, const void* wanted) const {
    return with_type([&]<class T>(std::type_identity<T>) -> std::size_t {
        const T* first = static_cast<const T*>(slots);
        return std::find(first, first + count, held_in<T>(wanted)) - first;
    });
}

bool Element::precedes(const void* left, const void* right) const {
    return with_type([&]<class T>(std::type_identity<T>) { return is_before(held_in<T>(left), held_in<T>(right)); });
}

void Element::sort(void* slots, std::size_t count) const {
    with_type([&]<class T>(std::type_identity<T>) {
        if constexpr (std::totally_ordered<T>)
            std::sort(static_cast<T*>(slots), static_cast<T*>(slots) + count,
                      [](const T& left, const T& right) { return is_before(left, right); });
    });
}

std::size_t Element::hash(const void* slot) const {
    return with_type([&]<class T>(std::type_identity<T>) { return hash_of(held_in<T>(slot)); });
}

bool Element::is_nan(const void* slot) const {
    const bool can_be = type_id_ == kTypeId<float> || type_id_ == kTypeId<double> || type_id_ == kTypeId<Value>;
    return can_be && !same(slot, slot);
}

std::string Element::describe(const void* slot) const {
    if (!is_handle()) return to_string(to_value(slot, type_id_));
    return handle_in(slot) ? std::string("that ") + handle_type_->GetName() : "null";
}

} // namespace tutti::as
