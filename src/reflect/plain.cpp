#include "reflect/plain.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include <fmt/format.h>

namespace tutti {
namespace {

/// Calls `visit` with a zero of the C++ type that a plain type is stored as.
template <class Visit>
auto with_zero(const TypeInfo& type, const Visit& visit) {
    switch (type.storage) {
    case Storage::Bool: return visit(false);
    case Storage::I8: return visit(std::int8_t{});
    case Storage::U8: return visit(std::uint8_t{});
    case Storage::I16: return visit(std::int16_t{});
    case Storage::U16: return visit(std::uint16_t{});
    case Storage::I32: return visit(std::int32_t{});
    case Storage::U32: return visit(std::uint32_t{});
    case Storage::I64: return visit(std::int64_t{});
    case Storage::U64: return visit(std::uint64_t{});
    case Storage::F32: return visit(0.0F);
    case Storage::F64: return visit(0.0);
    default: break;
    }
    switch (type.kind) {
    case Kind::Name: return visit(Name{});
    case Kind::Ident: return visit(Ident{});
    case Kind::MapCell: return visit(MapCell{});
    case Kind::MapSize: return visit(MapSize{});
    case Kind::Direction: return visit(Direction{});
    case Kind::Timespan: return visit(Timespan{});
    default: return visit(Instant{});
    }
}

template <class T>
concept Integer = std::integral<T> && !std::same_as<T, bool>;

template <class T>
bool fit_as(Value& value, Kind kind) {
    if constexpr (Integer<T>) {
        if (value.kind() == Kind::Unsigned) return std::in_range<T>(value.as<Unsigned>().value);
        if (value.kind() == Kind::Number) {
            const double number = value.number();
            if (number == std::floor(number) && std::abs(number) < 0x1p63) value = static_cast<std::int64_t>(number);
        }
        return value.kind() == Kind::Int && std::in_range<T>(value.as<std::int64_t>());
    } else if constexpr (std::floating_point<T>) {
        if (!value.is_numeric()) return false;
        const double number = value.number();
        if (std::isfinite(number) && std::abs(number) > std::numeric_limits<T>::max()) return false;
        value = static_cast<double>(static_cast<T>(number));
        return true;
    } else {
        return value.kind() == kind;
    }
}

bool fit_container(Value& value, const TypeInfo& type) {
    if (value.kind() != Kind::Table) return false;
    Table table = value.table();
    if (type.key ? !table.items.empty() : !table.entries.empty()) return false;
    for (Value& item : table.items)
        if (!fit(item, *type.item)) return false;
    for (auto& [key, item] : table.entries)
        if (!fit(key, *type.key) || !fit(item, *type.item)) return false;

    constexpr auto kKey = &std::pair<Value, Value>::first;
    std::ranges::sort(table.entries, key_precedes, kKey);
    if (std::ranges::adjacent_find(table.entries, {}, kKey) != table.entries.end()) return false;
    value = std::move(table);
    return true;
}

} // namespace

Value read_plain(const TypeInfo& type, const void* bytes) {
    return with_zero(type, [&]<class T>(T held) -> Value {
        std::memcpy(static_cast<void*>(&held), bytes, sizeof held);
        if constexpr (std::same_as<T, std::uint64_t>)
            if (!std::in_range<std::int64_t>(held)) return Unsigned{held};
        return held;
    });
}

void write_plain(const TypeInfo& type, const Value& value, void* bytes) {
    with_zero(type, [&]<class T>(T held) {
        if constexpr (Integer<T>)
            held = value.kind() == Kind::Unsigned ? static_cast<T>(value.as<Unsigned>().value)
                                                  : static_cast<T>(value.as<std::int64_t>());
        else if constexpr (std::floating_point<T>)
            held = static_cast<T>(value.number());
        else
            held = value.as<T>();
        std::memcpy(bytes, &held, sizeof held);
    });
}

Value zero_of(const TypeInfo& type) {
    constexpr std::array<std::byte, kLargestPlain> kZeros{};
    if (is_plain(type)) return read_plain(type, kZeros.data());
    if (type.kind == Kind::String) return "";
    return type.kind == Kind::Table ? Value(Table()) : Value();
}

bool fit(Value& value, const ValueType& type) {
    const TypeInfo& wanted = *type.accepts;
    if (is_plain(wanted)) return with_zero(wanted, [&]<class T>(T) { return fit_as<T>(value, wanted.kind); });
    switch (wanted.kind) {
    case Kind::Table: return fit_container(value, wanted);
    case Kind::Nil: return value.kind() != Kind::Table && value.kind() != Kind::Object;
    case Kind::Object: {
        const TypeInfo* held = value.object() ? value.object()->type_info() : nullptr;
        return held ? held->is_a(wanted) : type.nullable && value.is_nil();
    }
    default: return value.kind() == wanted.kind;
    }
}

std::string describe(const Value& value) {
    if (value.is_nil()) return "null";
    if (const Object* object = value.object(); object && object->type_info()) return object->type_info()->name;
    if (value.kind() == Kind::Table) return value.table().entries.empty() ? "that array" : "that dictionary";
    const std::string text = to_string(value);
    return text.starts_with(name_of(value.kind())) ? text : fmt::format("{} {}", name_of(value.kind()), text);
}

bool key_precedes(const Value& left, const Value& right) {
    if (left.kind() != right.kind()) return left.kind() < right.kind();
    const auto less = [&]<class T>(const T& held) { return held < right.as<T>(); };
    switch (left.kind()) {
    case Kind::Bool: return less(left.as<bool>());
    case Kind::Int: return less(left.as<std::int64_t>());
    case Kind::Number: return less(left.as<double>());
    case Kind::String: return less(left.as<std::string>());
    case Kind::Node: return less(left.as<NodeId>());
    case Kind::Unsigned: return less(left.as<Unsigned>());
    case Kind::Ident: return less(left.as<Ident>());
    case Kind::MapCell: return less(left.as<MapCell>());
    case Kind::MapSize: return less(left.as<MapSize>());
    case Kind::Direction: return less(left.as<Direction>());
    case Kind::Timespan: return less(left.as<Timespan>());
    case Kind::Instant: return less(left.as<Instant>());
    default: return to_string(left) < to_string(right);
    }
}

} // namespace tutti
