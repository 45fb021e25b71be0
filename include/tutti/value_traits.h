// Maps C++ types to values, for reflected fields, parameters and results.
#pragma once

#include <tutti/diagnostic.h>
#include <tutti/type_info.h>

#include <limits>
#include <type_traits>

namespace tutti {

/// `from` is given a value that has already been checked against `type`.
template <class T>
struct ValueTraits;

namespace detail {

template <class T, Kind HeldKind, Storage Layout = Storage::Opaque>
struct HeldTraits {
    static constexpr ValueType type{HeldKind};
    static constexpr Storage storage = Layout;
    static Value to(const T& held) { return held; }
    static T from(const Value& value) { return value.is_nil() ? T{} : value.as<T>(); }
};

template <class T>
constexpr Storage integer_storage() {
    if (sizeof(T) == 1) return std::is_signed_v<T> ? Storage::I8 : Storage::U8;
    if (sizeof(T) == 2) return std::is_signed_v<T> ? Storage::I16 : Storage::U16;
    if (sizeof(T) == 4) return std::is_signed_v<T> ? Storage::I32 : Storage::U32;
    return Storage::Opaque;
}

} // namespace detail

// clang-format off
template <> struct ValueTraits<bool> : detail::HeldTraits<bool, Kind::Bool, Storage::Bool> {};
template <> struct ValueTraits<std::string> : detail::HeldTraits<std::string, Kind::String> {};
template <> struct ValueTraits<Vec2> : detail::HeldTraits<Vec2, Kind::Vec2, Storage::Floats> {};
template <> struct ValueTraits<Vec3> : detail::HeldTraits<Vec3, Kind::Vec3, Storage::Floats> {};
template <> struct ValueTraits<Vec4> : detail::HeldTraits<Vec4, Kind::Vec4, Storage::Floats> {};
template <> struct ValueTraits<Quat> : detail::HeldTraits<Quat, Kind::Quat, Storage::Floats> {};
template <> struct ValueTraits<Color3> : detail::HeldTraits<Color3, Kind::Color3, Storage::Floats> {};
template <> struct ValueTraits<Color4> : detail::HeldTraits<Color4, Kind::Color4, Storage::Floats> {};
template <> struct ValueTraits<NodeId> : detail::HeldTraits<NodeId, Kind::Node> {};
template <> struct ValueTraits<Asset> : detail::HeldTraits<Asset, Kind::Asset> {};
template <> struct ValueTraits<Name> : detail::HeldTraits<Name, Kind::Name> {};
template <> struct ValueTraits<Ident> : detail::HeldTraits<Ident, Kind::Ident> {};
template <> struct ValueTraits<MapCell> : detail::HeldTraits<MapCell, Kind::MapCell> {};
template <> struct ValueTraits<MapSize> : detail::HeldTraits<MapSize, Kind::MapSize> {};
template <> struct ValueTraits<Direction> : detail::HeldTraits<Direction, Kind::Direction> {};
template <> struct ValueTraits<Timespan> : detail::HeldTraits<Timespan, Kind::Timespan> {};
template <> struct ValueTraits<Instant> : detail::HeldTraits<Instant, Kind::Instant> {};
// clang-format on

template <>
struct ValueTraits<std::string_view> : ValueTraits<std::string> {
    static Value to(std::string_view text) { return text; }
    static std::string_view from(const Value& value) { return value.as<std::string>(); }
};

template <>
struct ValueTraits<Table> : detail::HeldTraits<Table, Kind::Table> {
    static const Table& from(const Value& value) { return value.table(); }
};

template <>
struct ValueTraits<Value> : detail::HeldTraits<Value, Kind::Nil> {
    static const Value& from(const Value& value) { return value; }
};

template <std::floating_point T>
struct ValueTraits<T> : detail::HeldTraits<T, Kind::Number, sizeof(T) == 4 ? Storage::F32 : Storage::F64> {
    static T from(const Value& value) { return static_cast<T>(value.number()); }
};

template <std::integral T>
struct ValueTraits<T> : detail::HeldTraits<T, Kind::Int, detail::integer_storage<T>()> {
    static T from(const Value& value) {
        const auto number = value.as<std::int64_t>();
        if (std::in_range<T>(number)) return static_cast<T>(number);
        throw Error(std::to_string(number) + " is not within " + std::to_string(std::numeric_limits<T>::min()) +
                    " to " + std::to_string(std::numeric_limits<T>::max()));
    }
};

template <class T>
requires std::is_enum_v<T>
struct ValueTraits<T> : ValueTraits<std::underlying_type_t<T>> {
    static Value to(T enumerator) { return static_cast<std::underlying_type_t<T>>(enumerator); }
    static T from(const Value& value) { return static_cast<T>(ValueTraits<std::underlying_type_t<T>>::from(value)); }
};

/// As a result only: a field or parameter holds a NodeId, which cannot dangle.
template <std::derived_from<Node> T>
struct ValueTraits<T*> {
    static constexpr ValueType type{Kind::Node};
    static Value to(const T* node) { return node ? Value(node->id()) : Value(); }
};

/// As a parameter: `T&` is never null, and `T*` may be.
template <std::derived_from<Object> T>
struct ValueTraits<T> {
    static constexpr ValueType type{Kind::Object};
    static T& from(const Value& value) {
        if (!value.object()) throw Error("null handle");
        return static_cast<T&>(*value.object());
    }
};

template <std::derived_from<Object> T>
struct ValueTraits<T*> {
    static constexpr ValueType type{Kind::Object};
    static Value to(T* object) { return Ref(object); }
    static T* from(const Value& value) { return static_cast<T*>(value.object()); }
};

template <class T>
struct ValueTraits<Ref<T>> : ValueTraits<T*> {
    static Value to(Ref<T> object) { return object; }
};

template <class T>
struct ValueTraits<std::optional<T>> {
    static constexpr ValueType type = ValueTraits<T>::type;
    static Value to(const std::optional<T>& held) { return held ? ValueTraits<T>::to(*held) : Value(); }
    static std::optional<T> from(const Value& value) {
        return value.is_nil() ? std::nullopt : std::optional<T>(ValueTraits<T>::from(value));
    }
};

template <class T>
struct ValueTraits<std::vector<T>> {
    static constexpr ValueType type{ValueTraits<T>::type.kind, true};
    static constexpr Storage storage = Storage::Opaque;

    static Value to(const std::vector<T>& items) {
        Table table;
        table.items.reserve(items.size());
        for (const auto& item : items) table.items.push_back(ValueTraits<T>::to(item));
        return table;
    }
    static std::vector<T> from(const Value& value) {
        std::vector<T> items;
        for (const Value& item : value.table().items) items.push_back(ValueTraits<T>::from(item));
        return items;
    }
};

} // namespace tutti
