#include "library/api.h"
#include "library/binding.h"

#include <tutti/diagnostic.h>

namespace tutti::as {
namespace {

constexpr Name kEmptyName;
constexpr Ident kZeroIdent;

template <class T>
void declare(asIScriptEngine& engine) {
    const char* name = kScriptName<T>;
    // These say how the native convention passes one by value, which a host's own functions may do.
    constexpr asDWORD kPlain = std::is_trivially_copyable_v<T> ? asOBJ_POD | asOBJ_APP_CLASS_ALLINTS : 0;
    const asDWORD flags = asOBJ_VALUE | kPlain | asGetTypeTraits<T>();
    require_registered(engine.RegisterObjectType(name, sizeof(T), flags), name);
    if (engine.GetTypeIdByDecl(name) != kTypeId<T>)
        throw Error(fmt::format("AngelScript gave {} an unexpected type id", name));
}

template <class T>
void add_basics(asIScriptEngine& engine) {
    Members type(engine, kScriptName<T>);
    const std::string other = in_parameter<T>();
    type.constructor("void f()", [] { return T(); });
    type.constructor(fmt::format("void f({})", other), [](const T& original) { return original; });
    if constexpr (!std::is_trivially_copyable_v<T>) {
        type.method_behaviour(asBEHAVE_DESTRUCT, "void f()", [](T& self) { self.~T(); });
        type.method(fmt::format("{}& opAssign({})", kScriptName<T>, other),
                    [](T& self, const T& value) -> T& { return self = value; });
    }
    type.method(fmt::format("bool opEquals({}) const", other),
                [](const T& self, const T& right) { return self == right; });
    if constexpr (std::totally_ordered<T>)
        type.method(fmt::format("int opCmp({}) const", other), [](const T& self, const T& right) {
            const auto order = self <=> right;
            return std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0;
        });
}

void add_constant(asIScriptEngine& engine, const char* declaration, const void* address) {
    require_registered(engine.RegisterGlobalProperty(declaration, const_cast<void*>(address)), declaration);
}

void add_identifiers(asIScriptEngine& engine) {
    Members name(engine, "hstring");
    name.method("string get_str() const property", [](const Name& self) { return std::string(self.text()); });
    name.method("bool isEmpty() const", [](const Name& self) { return !self; });
    add_constant(engine, "const hstring EMPTY_HSTRING", &kEmptyName);

    Members ident(engine, "ident");
    ident.constructor("void f(int64 value) explicit", [](std::int64_t value) { return Ident{value}; });
    ident.field("int64 value", offsetof(Ident, value));
    add_constant(engine, "const ident ZERO_IDENT", &kZeroIdent);
}

void add_geometry(asIScriptEngine& engine) {
    Members cell(engine, "mpos");
    cell.constructor("void f(int x, int y)", [](int x, int y) { return MapCell{x, y}; });
    cell.field("int x", offsetof(MapCell, x));
    cell.field("int y", offsetof(MapCell, y));

    Members size(engine, "msize");
    size.constructor("void f(int width, int height)", [](int width, int height) { return MapSize{width, height}; });
    size.field("int width", offsetof(MapSize, width));
    size.field("int height", offsetof(MapSize, height));

    Members direction(engine, "mdir");
    direction.constructor("void f(int angle) explicit", [](int angle) { return Direction::of_degrees(angle); });
    direction.method("int get_angle() const property", [](const Direction& self) { return self.angle; });
    direction.method("void set_angle(int) property",
                     [](Direction& self, int angle) { self = Direction::of_degrees(angle); });
}

} // namespace

void add_value_types(asIScriptEngine& engine) {
    StoredTypes::for_each([&]<class T>(std::type_identity<T>) {
        if constexpr (std::is_class_v<T>) {
            declare<T>(engine);
            add_basics<T>(engine);
        }
    });
    add_identifiers(engine);
    add_geometry(engine);
}

} // namespace tutti::as
