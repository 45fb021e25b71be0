#include "entity/typed_reader.h"

#include "core/suggest.h"
#include "reflect/declared.h"
#include "reflect/plain.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

std::optional<std::int32_t> small_integer(const Element& element) {
    if (element.scalar.kind() != Kind::Int) return std::nullopt;
    const auto number = element.scalar.as<std::int64_t>();
    return std::in_range<std::int32_t>(number) ? std::optional(static_cast<std::int32_t>(number)) : std::nullopt;
}

template <class Pair>
Value pair_of(const Element& element) {
    if (element.shape != Element::Shape::Array || element.children.size() != 2) return {};
    const auto first = small_integer(element.children[0]), second = small_integer(element.children[1]);
    return first && second ? Value(Pair{*first, *second}) : Value();
}

/// A key of a TOML table is always text.
Element key_as_element(const Element& entry, const TypeInfo& type) {
    Element key{.line = entry.line, .scalar = entry.key};
    if (type.kind == Kind::String || type.kind == Kind::Name || is_enum(type)) return key;
    std::int64_t number = 0;
    const char* end = entry.key.data() + entry.key.size();
    if (const auto read = std::from_chars(entry.key.data(), end, number); read.ec == std::errc() && read.ptr == end)
        key.scalar = number;
    if (entry.key == "true" || entry.key == "false") key.scalar = entry.key == "true";
    return key;
}

std::string how_written(const TypeInfo& type) {
    if (type.kind == Kind::MapCell || type.kind == Kind::MapSize) return type.name + " (an array of 2 ints)";
    return type.kind == Kind::Timespan ? "timespan (an int of milliseconds)" : type.name;
}

} // namespace

std::optional<Value> TypedReader::read(const Element& element, const TypeInfo& type, std::string_view subject) const {
    if (type.kind == Kind::Table) return read_container(element, type, subject);
    if (is_enum(type)) return read_enum(element, type, subject);
    Value value = convert(element, type);
    if (!value.is_nil() && fit(value, type_of(type))) return value;
    return report_mismatch(element, subject, how_written(type)), std::nullopt;
}

/// Nil if it cannot be one.
Value TypedReader::convert(const Element& element, const TypeInfo& type) const {
    const Value& scalar = element.scalar;
    const bool is_int = scalar.kind() == Kind::Int;
    if (scalar.kind() == Kind::Number && !std::isfinite(scalar.number())) return {};
    switch (type.kind) {
    case Kind::Int: return is_int ? scalar : Value();
    case Kind::Name: return scalar.kind() == Kind::String ? Value(names_.intern(scalar.as<std::string>())) : Value();
    case Kind::Ident: return is_int ? Value(Ident{scalar.as<std::int64_t>()}) : Value();
    case Kind::Direction: return is_int ? Value(Direction::of_degrees(scalar.as<std::int64_t>())) : Value();
    case Kind::MapCell: return pair_of<MapCell>(element);
    case Kind::MapSize: return pair_of<MapSize>(element);
    case Kind::Timespan: {
        const bool fits = is_int && std::abs(scalar.number()) < static_cast<double>(Timespan::max().count()) / 1e6;
        return fits ? Value(Timespan(std::chrono::milliseconds(scalar.as<std::int64_t>()))) : Value();
    }
    default: return scalar;
    }
}

std::optional<Value> TypedReader::read_enum(const Element& element, const TypeInfo& type,
                                            std::string_view subject) const {
    if (element.scalar.kind() != Kind::String)
        return report_mismatch(element, subject, "the name of a key of " + type.name), std::nullopt;
    std::string_view key = element.scalar.as<std::string>();
    if (key.starts_with(type.name + "::")) key.remove_prefix(type.name.size() + 2);
    const auto found = std::ranges::find(type.enumerators, key, &Enumerator::name);
    if (found != type.enumerators.end()) return found->value;

    std::vector<std::string> keys;
    for (const Enumerator& enumerator : type.enumerators) keys.push_back(enumerator.name);
    report(element.line, fmt::format("{}: {} has no key \"{}\"{}", subject, type.name, key, did_you_mean(key, keys)));
    return std::nullopt;
}

std::optional<Value> TypedReader::read_container(const Element& element, const TypeInfo& type,
                                                 std::string_view subject) const {
    if (element.shape != (type.key ? Element::Shape::Table : Element::Shape::Array))
        return report_mismatch(element, subject, type.name), std::nullopt;
    Table table;
    for (const Element& child : element.children) {
        std::optional<Value> item = read(child, *type.item->accepts, fmt::format("an item of {}", subject));
        if (!item) return std::nullopt;
        if (!type.key) {
            table.items.push_back(std::move(*item));
            continue;
        }
        const TypeInfo& key_type = *type.key->accepts;
        std::optional<Value> key = read(key_as_element(child, key_type), key_type, fmt::format("a key of {}", subject));
        if (!key) return std::nullopt;
        table.entries.emplace_back(std::move(*key), std::move(*item));
    }
    Value value = std::move(table);
    if (fit(value, type_of(type))) return value;
    return report(element.line, fmt::format("{} has a key twice", subject)), std::nullopt;
}

} // namespace server
} // namespace tutti
