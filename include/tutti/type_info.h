// What the registry knows about a type. To register one, see <tutti/registry.h>.
#pragma once

#include <tutti/value.h>

#include <any>
#include <array>
#include <functional>
#include <optional>
#include <span>

namespace tutti {

class Module;
struct ModuleSetup;

/// The functions that the runtime calls on a node, in C++ and in its scripts.
enum class Phase : std::uint8_t {
    Load,
    Init,
    Begin,
    OnEnable,
    EarlyTick,
    Tick,
    PhysicsTick,
    PostPhysics,
    LateTick,
    End,
    OnDisable,
    Save,
    Destroy,
    EditorTick,
    OnReload,
};
inline constexpr std::size_t kPhaseCount = static_cast<std::size_t>(Phase::OnReload) + 1;

/// The name of the script function: "lateTick", "_end".
std::string_view name_of(Phase phase);

/// What a C++ function touches, which decides whether it may run beside others.
enum class Reach : std::uint8_t {
    Tree,      ///< Only names and places in the tree, which are constant while scripts run in parallel.
    Node,      ///< Its own node. It calls no script.
    Ancestors, ///< Its own node, and it reads the fields of those above.
    Structure, ///< Its own node, and whatever else it reaches through `Node`'s functions.
    World,     ///< Anything.
};

/// The attribute that gives a server or client script's function to one dispatcher.
enum class Role : std::uint8_t {
    None,
    ModuleInit,
    Event,
    TimeEvent,
    PropertyGetter,
    PropertySetter,
    AnimCallback,
    ServerRemoteCall,
    ClientRemoteCall,
    AdminRemoteCall,
    InvokeEntry,
    Test,
};
inline constexpr std::size_t kRoleCount = static_cast<std::size_t>(Role::Test) + 1;

/// As the attribute is spelled: "TimeEvent".
std::string_view name_of(Role role);

struct ValueType {
    Kind kind = Kind::Nil; ///< Nil accepts any value.
    bool array = false;
    const TypeInfo* accepts = nullptr; ///< Narrows a node or asset reference, or names a record or declared type.
    bool nullable = false;             ///< The `?` of a declared type.

    bool operator==(const ValueType&) const = default;
};

/// "vec3", "Texture[]", "Critter?"
std::string to_string(const ValueType& type);

/// How a field lies in memory, for those that a script can load and store without calling C++.
enum class Storage : std::uint8_t { Opaque, Bool, I8, U8, I16, U16, I32, U32, F32, F64, Floats, I64, U64 };

/// Holds an argument or result of a DirectCall, as the bytes of its C++ type.
struct alignas(16) DirectCell {
    std::byte bytes[64];
};
inline constexpr std::size_t kDirectCells = 8;
/// A way into a function that compiled scripts take without making any Value. The first cell is for the result, and
/// the arguments follow. Returns whether there is a result.
using DirectCall = std::function<bool(void* object, DirectCell* cells)>;

// In all of these, `object` points to the object as its root type: a Node for every node.
struct Field {
    std::string name; ///< Without the prefix `m_`.
    std::string group;
    std::string description;
    ValueType type;
    Reach reach = Reach::Node;
    bool transient = false; ///< Follows from other state, so it is not dumped.
    Storage storage = Storage::Opaque;

    std::function<void*(void* object)> address; ///< Empty for a property.
    std::function<Value(void* object)> get;
    std::function<void(void* object, const Value&)> set; ///< Empty if read-only.
    DirectCall direct_set; ///< For a member that may be loaded, but is stored by a setter.

    // An array member is also reached an element at a time.
    std::function<std::size_t(void* object)> size;
    std::function<void(void* object, std::size_t)> resize;
    std::function<Value(void* object, std::size_t)> get_item;
    std::function<void(void* object, std::size_t, const Value&)> set_item;
};

struct Parameter {
    ValueType type;
    bool optional = false;
    // Only a declared parameter has these.
    bool by_reference = false; ///< The callee may change the caller's value.
    std::string name;
    std::string fallback; ///< The default, as a script would write it.

    Storage storage = Storage::Opaque;
};

struct Method {
    std::string name;
    std::string description;
    std::vector<Parameter> parameters;
    bool variadic = false; ///< Further arguments of any type follow.
    std::optional<ValueType> result;
    Reach reach = Reach::World;
    bool is_const = false;
    bool is_async = false; ///< It may suspend the script that calls it.
    std::function<Value(void* object, std::span<Value>)> invoke;
    DirectCall direct; ///< Empty unless it takes and gives only plain data.
    Storage result_storage = Storage::Opaque;
};

struct Enumerator {
    std::string name;
    std::int32_t value = 0;
};

struct Hook {
    Reach reach = Reach::World;
    std::function<void(void* object)> invoke; ///< Empty if this level has none.
};

struct TypeInfo {
    std::string name;
    std::string description;
    std::uint32_t index = 0;   ///< In order of registration.
    Kind kind = Kind::Node;    ///< Node, Asset, Table for a record, Object for a module, or that of a declared type.
    const TypeInfo* base{};    ///< Null for `Node` and `Asset`.
    std::vector<Field> fields; ///< Of this level only, like the methods and hooks.
    std::vector<Method> methods;
    std::array<Hook, kPhaseCount> hooks;

    std::size_t size = 0, alignment = 0;
    void* (*construct)(void* memory) = nullptr; ///< Returns the object.
    void* (*destruct)(void* object) = nullptr;  ///< Returns the memory.
    bool is_watched = false;                    ///< Its nodes are as after `Node3D::watch` from the start.
    std::function<std::shared_ptr<Module>(const ModuleSetup&)> make_module;

    std::vector<std::string> extensions;
    std::function<std::any(std::string_view path, std::string_view bytes)> load;

    // What a declared type, one that server and client scripts name, may have.
    Storage storage = Storage::Opaque; ///< Of a bool, number or enum.
    std::vector<Enumerator> enumerators;
    std::optional<ValueType> key, item; ///< An array has an item, and a dictionary both.
    std::optional<Role> role;           ///< Of a callback, whose `methods` are the signatures that it may have.

    bool is_a(const TypeInfo& other) const;
    /// This type and its bases, base first.
    std::vector<const TypeInfo*> levels() const;
    /// The most derived member of that name, or null. A field answers with or without the prefix `m_`.
    const Field* find_field(std::string_view field) const;
    const Method* find_method(std::string_view method) const;
};

} // namespace tutti
