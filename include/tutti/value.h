// The one kind of value that passes between C++, scripts and files.
#pragma once

#include <tutti/handle.h>
#include <tutti/object.h>
#include <tutti/server_values.h>

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>

namespace tutti {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Quat = glm::quat;

struct Color3 {
    float r = 0, g = 0, b = 0;
    bool operator==(const Color3&) const = default;
};

struct Color4 {
    float r = 0, g = 0, b = 0, a = 1;
    bool operator==(const Color4&) const = default;
};

struct AssetFile;
/// A loaded file of the project; null when unset. See <tutti/asset.h>.
using Asset = std::shared_ptr<const AssetFile>;

enum class Kind : std::uint8_t {
    Nil,
    Bool,
    Int,
    Number,
    String,
    Vec2,
    Vec3,
    Vec4,
    Quat,
    Color3,
    Color4,
    Node,
    Asset,
    Table,
    // Lua has none of these.
    Unsigned,
    Name,
    Ident,
    MapCell,
    MapSize,
    Direction,
    Timespan,
    Instant,
    Object,
};

/// The spelling that scripts and schemas use: "vec3".
std::string_view name_of(Kind kind);
/// How many floats a vector, quaternion or colour has; 0 for every other kind.
int component_count(Kind kind);

struct Table;

class Value {
public:
    Value() = default;
    template <std::same_as<bool> T>
    Value(T flag) : data_(flag) {}
    template <std::integral T>
    Value(T number) requires(!std::same_as<T, bool>) : data_(static_cast<std::int64_t>(number)) {}
    Value(double number) : data_(number) {}
    Value(std::string text) : data_(std::move(text)) {}
    Value(std::string_view text) : data_(std::string(text)) {}
    Value(const char* text) : data_(std::string(text)) {}
    Value(Vec2 vector) : data_(vector) {}
    Value(Vec3 vector) : data_(vector) {}
    Value(Vec4 vector) : data_(vector) {}
    Value(Quat rotation) : data_(rotation) {}
    Value(Color3 color) : data_(color) {}
    Value(Color4 color) : data_(color) {}
    /// An unset reference is nil.
    Value(NodeId node) : data_(node ? Data(node) : Data()) {}
    Value(Asset asset) : data_(asset ? Data(std::move(asset)) : Data()) {}
    Value(Table table);
    Value(Unsigned number) : data_(number) {}
    Value(Name name) : data_(name) {}
    Value(Ident id) : data_(id) {}
    Value(MapCell cell) : data_(cell) {}
    Value(MapSize size) : data_(size) {}
    Value(Direction direction) : data_(direction) {}
    Value(Timespan span) : data_(span) {}
    Value(Instant instant) : data_(instant) {}
    template <std::derived_from<Object> T>
    Value(Ref<T> object) {
        if (object) data_.emplace<Ref<Object>>(std::move(object));
    }

    /// A vector, quaternion (x, y, z, w) or colour from its `component_count(kind)` floats.
    static Value of_components(Kind kind, const float* components);

    Kind kind() const { return static_cast<Kind>(data_.index()); }
    bool is_nil() const { return kind() == Kind::Nil; }
    bool is_numeric() const { return kind() == Kind::Int || kind() == Kind::Number; }

    /// These throw Error if the value is of another kind.
    template <class T>
    const T& as() const {
        if (const T* held = std::get_if<T>(&data_)) return *held;
        refuse(Value(Data(std::in_place_type<T>)).kind());
    }
    double number() const;
    const Table& table() const { return *as<std::shared_ptr<const Table>>(); }
    /// Null for every other kind.
    Object* object() const { return kind() == Kind::Object ? std::get_if<Ref<Object>>(&data_)->get() : nullptr; }

    /// The floats of a vector, quaternion or colour; null for every other kind.
    const float* components() const;

    /// An int equals the number of the same value, and tables compare by content.
    friend bool operator==(const Value& left, const Value& right);

private:
    // In the order of Kind.
    using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string, Vec2, Vec3, Vec4, Quat, Color3,
                              Color4, NodeId, Asset, std::shared_ptr<const Table>, Unsigned, Name, Ident, MapCell,
                              MapSize, Direction, Timespan, Instant, Ref<Object>>;
    explicit Value(Data data) : data_(std::move(data)) {}
    [[noreturn]] void refuse(Kind wanted) const;

    Data data_;
};

using Values = std::vector<Value>;

/// An array, a map, or both at once as a Lua table can be.
struct Table {
    Values items;
    std::vector<std::pair<Value, Value>> entries;

    /// Null if there is no such key.
    const Value* find(std::string_view key) const;
    bool operator==(const Table&) const = default;
};

/// For messages: `2.5`, `"text"`, `vec3(1, 0, 0)`.
std::string to_string(const Value& value);

} // namespace tutti
