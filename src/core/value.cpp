#include <tutti/value.h>

#include "core/nan.h"

#include <tutti/asset.h>
#include <tutti/diagnostic.h>

#include <array>

#include <fmt/format.h>

namespace tutti {

static_assert(offsetof(Quat, x) == 0 && offsetof(Quat, w) == 3 * sizeof(float), "scripts read a quat as x, y, z, w");

std::string_view name_of(Kind kind) {
    constexpr std::array kNames{"nil",   "bool",   "int",    "number", "string",   "vec2",     "vec3",   "vec4",
                                "quat",  "color3", "color4", "node",   "asset",    "table",    "uint64", "hstring",
                                "ident", "mpos",   "msize",  "mdir",   "timespan", "nanotime", "object"};
    return kNames[static_cast<std::size_t>(kind)];
}

int component_count(Kind kind) {
    switch (kind) {
    case Kind::Vec2: return 2;
    case Kind::Vec3:
    case Kind::Color3: return 3;
    case Kind::Vec4:
    case Kind::Quat:
    case Kind::Color4: return 4;
    default: return 0;
    }
}

Value::Value(Table table) : data_(std::make_shared<const Table>(std::move(table))) {}

Value Value::of_components(Kind kind, const float* components) {
    const float* c = components;
    switch (kind) {
    case Kind::Vec2: return Vec2(c[0], c[1]);
    case Kind::Vec3: return Vec3(c[0], c[1], c[2]);
    case Kind::Vec4: return Vec4(c[0], c[1], c[2], c[3]);
    case Kind::Quat: return Quat(c[3], c[0], c[1], c[2]);
    case Kind::Color3: return Color3{c[0], c[1], c[2]};
    case Kind::Color4: return Color4{c[0], c[1], c[2], c[3]};
    default: return {};
    }
}

double Value::number() const { return kind() == Kind::Int ? static_cast<double>(as<std::int64_t>()) : as<double>(); }

const float* Value::components() const {
    if (component_count(kind()) == 0) return nullptr;
    return static_cast<const float*>(std::visit([](const auto& held) -> const void* { return &held; }, data_));
}

void Value::refuse(Kind wanted) const {
    throw Error(fmt::format("expected {}, got {}", name_of(wanted), name_of(kind())));
}

bool operator==(const Value& left, const Value& right) {
    if (left.kind() != right.kind()) return left.is_numeric() && right.is_numeric() && left.number() == right.number();
    return left.kind() == Kind::Table ? left.table() == right.table() : left.data_ == right.data_;
}

const Value* Table::find(std::string_view key) const {
    for (const auto& [name, value] : entries)
        if (name.kind() == Kind::String && name.as<std::string>() == key) return &value;
    return nullptr;
}

std::string to_string(const Value& value) {
    const auto milliseconds = [](std::chrono::duration<double, std::milli> span) { return span.count(); };
    if (const float* first = value.components()) {
        std::vector<float> components(first, first + component_count(value.kind()));
        for (float& component : components) component = without_nan_sign(component);
        return fmt::format("{}({})", name_of(value.kind()), fmt::join(components, ", "));
    }
    switch (value.kind()) {
    case Kind::Bool: return fmt::to_string(value.as<bool>());
    case Kind::Int: return fmt::to_string(value.as<std::int64_t>());
    case Kind::Number: return fmt::to_string(without_nan_sign(value.number()));
    case Kind::String: return fmt::format("\"{}\"", value.as<std::string>());
    case Kind::Asset: return value.as<Asset>()->path;
    case Kind::Unsigned: return fmt::to_string(value.as<Unsigned>().value);
    case Kind::Name: return std::string(value.as<Name>().text());
    case Kind::Ident: return fmt::to_string(value.as<Ident>().value);
    case Kind::MapCell: return fmt::format("mpos({}, {})", value.as<MapCell>().x, value.as<MapCell>().y);
    case Kind::MapSize: return fmt::format("msize({}, {})", value.as<MapSize>().width, value.as<MapSize>().height);
    case Kind::Direction: return fmt::format("mdir({})", value.as<Direction>().angle);
    case Kind::Timespan: return fmt::format("{} ms", milliseconds(value.as<Timespan>()));
    case Kind::Instant: return fmt::format("{} ms", milliseconds(value.as<Instant>().time_since_epoch()));
    default: return std::string(name_of(value.kind()));
    }
}

} // namespace tutti
