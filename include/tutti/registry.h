// Describes C++ types to scripts, scene files and tools:
//
//     types.node<Enemy3D, tutti::Node3D>("Enemy3D")
//         .group("Combat")
//         .field("m_health", &Enemy3D::m_health)
//         .method("takeDamage", &Enemy3D::take_damage).local()
//         .on(tutti::Phase::Tick, &Enemy3D::tick).local();
#pragma once

#include <tutti/node.h>
#include <tutti/value_traits.h>

#include <cstring>
#include <deque>
#include <typeindex>
#include <unordered_map>

namespace tutti {

template <class T, class Root>
class TypeBuilder;

/// Register every type before the first world is loaded. From then on it is only read, by any thread.
class Registry {
public:
    Registry() = default;
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;

    /// `T` derives from `Base`, which is registered already, and can be made without arguments.
    template <class T, class Base = Node>
    TypeBuilder<T, Node> node(std::string name);

    /// A struct that methods registered after it take or give, and that scripts see as a table. Register its fields.
    template <class T>
    TypeBuilder<T, T> record(std::string name);
    /// A record that is the payload of the events of that name.
    template <class T>
    TypeBuilder<T, T> event(std::string name) {
        return record<T>(std::move(name));
    }

    /// Each world makes a `T(setup, extras...)`. Register its methods. See <tutti/module.h>.
    template <class T, class... Extras>
    TypeBuilder<T, Module> module(std::string name, Extras... extras);

    /// Says why there is no type of some name, for when a file asks for it.
    struct Absence {
        std::string name;
        Kind kind = Kind::Node;
        std::string reason;
    };
    void explain(Absence absence) { absences_.push_back(std::move(absence)); }
    const std::vector<Absence>& absences() const { return absences_; }

    /// Files that end in one of `extensions` (".png") are of this type. `load` may throw; what it returns becomes
    /// the asset's `content`. Without it the file is not read. Of two types with one extension the later has it.
    void asset(std::string name, std::vector<std::string> extensions, decltype(TypeInfo::load) load = {},
               std::string_view base = "Asset");

    /// A type of server and client scripts, for the caller to fill in. No C++ type stands behind it.
    TypeInfo& declare(std::string name, Kind kind, const TypeInfo* base = nullptr);

    /// Null if there is none.
    const TypeInfo* find(std::string_view name) const;
    /// Throws Error, with the nearest name, if there is none of that kind.
    const TypeInfo& get(std::string_view name, Kind kind) const;
    template <class T>
    const TypeInfo& get() const {
        return get(typeid(T));
    }
    const TypeInfo& get(std::type_index type) const;
    const std::deque<TypeInfo>& all() const { return types_; }

    /// Refuses further types, which running worlds could not learn of.
    void close() { closed_ = true; }

private:
    template <class T, class Root>
    TypeBuilder<T, Root> add_class(std::string name, Kind kind, const TypeInfo* base);
    TypeInfo& add(std::string name, Kind kind, const TypeInfo* base);

    std::deque<TypeInfo> types_;
    std::unordered_map<std::string_view, const TypeInfo*> by_name_;
    std::unordered_map<std::type_index, const TypeInfo*> by_cpp_type_;
    std::vector<Absence> absences_;
    bool closed_ = false;
};

namespace detail {

template <class T>
using Traits = ValueTraits<std::remove_cvref_t<T>>;

template <class Self, class Result, class... Arguments>
struct Signature {};

// clang-format off
template <class C, class R, class... A> Signature<C, R, A...> signature_of(R (C::*)(A...));
template <class C, class R, class... A> Signature<const C, R, A...> signature_of(R (C::*)(A...) const);
template <class L, class C, class R, class... A> Signature<C, R, A...> signature_of_lambda(R (L::*)(C&, A...) const);
template <class C, class R, class... A> Signature<C, R, A...> signature_of(R (*)(C&, A...));
template <class L> auto signature_of(const L&) -> decltype(signature_of_lambda(&L::operator()));

template <class T> inline constexpr bool kIsOptional = std::is_same_v<T, Value>;
template <class T> inline constexpr bool kIsOptional<std::optional<T>> = true;

template <class T> struct Unwrapped { using Type = T; };
template <class T> struct Unwrapped<std::optional<T>> { using Type = T; };
template <class T> using Held = typename Unwrapped<std::remove_cvref_t<T>>::Type;

template <class T> concept Record = std::is_aggregate_v<Held<T>> && !requires { ValueTraits<Held<T>>::type; };
template <class T> concept Stored = requires { requires ValueTraits<Held<T>>::storage != Storage::Opaque; };
template <class T> concept PlainResult = Stored<T> || std::same_as<Held<T>, NodeId> ||
    (Record<T> && std::is_trivially_copyable_v<Held<T>> && sizeof(Held<T>) <= sizeof(DirectCell));
template <class T> concept PlainArgument = PlainResult<T> && !kIsOptional<std::remove_cvref_t<T>>;
// clang-format on

template <class T>
inline constexpr bool kIsRest = std::is_same_v<std::remove_cvref_t<T>, std::span<const Value>>;

/// An object's fields by name, and the reverse for a table that has been checked.
Table read_record(const TypeInfo& type, void* object);
void write_record(const TypeInfo& type, void* object, const Table& record);

// In what follows, `record` is the registered type of a T that is a Record.

template <class T>
const TypeInfo* record_of(const Registry& types) {
    if constexpr (Record<T>) return &types.get<Held<T>>();
    return nullptr;
}

template <class T>
Parameter parameter_of(const TypeInfo* record) {
    if constexpr (Record<T>) {
        return {.type{Kind::Table, false, record}, .optional = true};
    } else {
        Parameter parameter{Traits<T>::type, kIsOptional<std::remove_cvref_t<T>>};
        if constexpr (Stored<T>) parameter.storage = ValueTraits<Held<T>>::storage;
        return parameter;
    }
}

template <class T>
void add_parameter(Method& method, const TypeInfo* record = nullptr) {
    if constexpr (kIsRest<T>)
        method.variadic = true;
    else
        method.parameters.push_back(parameter_of<T>(record));
}

template <class T>
decltype(auto) argument(std::span<const Value> arguments, std::size_t index, const TypeInfo* record = nullptr) {
    if constexpr (kIsRest<T>) {
        return arguments.subspan(index);
    } else if constexpr (Record<T>) {
        Held<T> given{};
        if (!arguments[index].is_nil()) write_record(*record, &given, arguments[index].table());
        return given;
    } else {
        return Traits<T>::from(arguments[index]);
    }
}

template <class T>
Value result_value(T&& result, const TypeInfo* record) {
    if constexpr (Record<T>) {
        std::optional<Held<T>> held = std::forward<T>(result);
        return held ? Value(read_record(*record, &*held)) : Value();
    } else {
        return Traits<T>::to(std::forward<T>(result));
    }
}

template <class T>
Held<T> from_cell(const DirectCell& cell) {
    Held<T> plain;
    std::memcpy(static_cast<void*>(&plain), &cell, sizeof plain);
    return plain;
}

template <class T>
bool to_cell(DirectCell& cell, const T& result) {
    if constexpr (kIsOptional<T>)
        return result && to_cell(cell, *result);
    else
        return std::memcpy(&cell, &result, sizeof result), true;
}

/// The part of a TypeBuilder that does not depend on the C++ type.
class MemberList {
public:
    MemberList(const Registry& registry, TypeInfo& type)
        : registry_(registry), type_(type), description_(&type.description) {}

    const Registry& registry() const { return registry_; }
    void set_watched() { type_.is_watched = true; }
    void begin_group(std::string name) { group_ = std::move(name); }
    void add(Field field);
    void add(Method method);
    void add(Phase phase, Hook hook);

    // These apply to the member added last.
    void describe(std::string text);
    void set_reach(Reach reach);
    void set_accepted(std::string_view type);
    void set_transient();

private:
    const Registry& registry_;
    TypeInfo& type_;
    std::string group_;
    std::string* description_;
    Reach* reach_ = nullptr;
    Field* field_ = nullptr;
};

} // namespace detail

/// Wherever a member function is wanted, a function or lambda whose first parameter is `T&` does as well.
template <class T, class Root>
class TypeBuilder {
public:
    TypeBuilder(const Registry& registry, TypeInfo& type) : members_(registry, type) {}

    /// The fields that follow belong to this group.
    TypeBuilder& group(std::string name) { return members_.begin_group(std::move(name)), *this; }

    /// With a setter, which must be local, scripts still read the very memory, but each write goes through it.
    template <class Member, class Owner, class Setter = std::nullptr_t>
    TypeBuilder& field(std::string name, Member Owner::*member, Setter setter = nullptr) {
        using Traits = ValueTraits<Member>;
        const auto of = [member](void* object) -> Member& { return self(object).*member; };
        Field field{.name = std::move(name), .type = Traits::type, .storage = Traits::storage};
        field.address = [of](void* object) -> void* { return &of(object); };
        field.get = [of](void* object) { return Traits::to(of(object)); };
        if constexpr (std::is_null_pointer_v<Setter>) {
            field.set = [of](void* object, const Value& value) { of(object) = Traits::from(value); };
        } else {
            static_assert(!Traits::type.array, "an array with a setter must be a property");
            field.set = setting<Traits>(setter);
            if constexpr (detail::Stored<Member>)
                field.direct_set = direct<void, Member>(setter, std::index_sequence<0>{});
        }
        if constexpr (Traits::type.array) {
            using Item = ValueTraits<typename Member::value_type>;
            field.size = [of](void* object) { return of(object).size(); };
            field.resize = [of](void* object, std::size_t size) { of(object).resize(size); };
            field.get_item = [of](void* object, std::size_t at) { return Item::to(of(object)[at]); };
            field.set_item = [of](void* object, std::size_t at, const Value& value) {
                of(object)[at] = Item::from(value);
            };
        }
        return members_.add(std::move(field)), *this;
    }

    /// A field behind functions; read-only without a setter. Like a method, it runs alone unless it is `local()`.
    template <class Getter, class Setter = std::nullptr_t>
    TypeBuilder& property(std::string name, Getter getter, Setter setter = nullptr) {
        using Traits = detail::Traits<std::invoke_result_t<Getter, T&>>;
        Field field{.name = std::move(name), .type = Traits::type, .reach = Reach::World};
        field.get = [getter](void* object) { return Traits::to(std::invoke(getter, self(object))); };
        if constexpr (!std::is_null_pointer_v<Setter>) field.set = setting<Traits>(setter);
        return members_.add(std::move(field)), *this;
    }

    /// Scripts may leave out `std::optional`, `Value` and record parameters. A last `std::span<const Value>` takes the
    /// rest.
    template <class Function>
    TypeBuilder& method(std::string name, Function function) {
        return members_.add(bind(std::move(name), function, decltype(detail::signature_of(function)){})), *this;
    }

    template <class Function>
    TypeBuilder& on(Phase phase, Function function) {
        Hook hook{.invoke = [function](void* object) { std::invoke(function, self(object)); }};
        return members_.add(phase, std::move(hook)), *this;
    }

    /// The type's nodes, and those of types derived from it, are as after `Node3D::watch` from the start.
    TypeBuilder& watched() { return members_.set_watched(), *this; }

    // What follows applies to the member added last.

    /// Promises that it touches only its own node and calls no script, which lets it run in parallel.
    TypeBuilder& local() { return reach(Reach::Node); }
    TypeBuilder& reach(Reach reach) { return members_.set_reach(reach), *this; }
    /// Narrows a node or asset field to a registered type.
    TypeBuilder& accepts(std::string_view type) { return members_.set_accepted(type), *this; }
    /// Leaves a field out of dumps.
    TypeBuilder& transient() { return members_.set_transient(), *this; }
    /// Before any member, this describes the type.
    TypeBuilder& describe(std::string text) { return members_.describe(std::move(text)), *this; }

private:
    static T& self(void* object) { return static_cast<T&>(*static_cast<Root*>(object)); }

    template <class Traits, class Setter>
    static auto setting(Setter setter) {
        return [setter](void* object, const Value& value) { std::invoke(setter, self(object), Traits::from(value)); };
    }

    template <class Function, class Self, class Result, class... Arguments>
    Method bind(std::string name, Function function, detail::Signature<Self, Result, Arguments...>) const {
        const Registry& types = members_.registry();
        const std::array records{detail::record_of<Arguments>(types)..., detail::record_of<Result>(types)};
        Method method{.name = std::move(name), .is_const = std::is_const_v<Self>};
        (detail::add_parameter<Arguments>(method, records[method.parameters.size()]), ...);
        if constexpr (!std::is_void_v<Result>) {
            const Parameter result = detail::parameter_of<Result>(records.back());
            method.result = result.type;
            method.result_storage = result.storage;
        }
        method.invoke = [function, records](void* object, std::span<const Value> arguments) {
            return call<Result, Arguments...>(function, self(object), arguments, records,
                                              std::index_sequence_for<Arguments...>{});
        };
        if constexpr ((detail::PlainArgument<Arguments> && ...) && sizeof...(Arguments) < kDirectCells)
            if constexpr (std::is_void_v<Result> || detail::PlainResult<Result>)
                method.direct = direct<Result, Arguments...>(function, std::index_sequence_for<Arguments...>{});
        return method;
    }

    template <class Result, class... Arguments, class Function, std::size_t... Index>
    static Value call(const Function& function, T& object, [[maybe_unused]] std::span<const Value> arguments,
                      [[maybe_unused]] std::span<const TypeInfo* const> records, std::index_sequence<Index...>) {
        const auto run = [&]() -> Result {
            return std::invoke(function, object, detail::argument<Arguments>(arguments, Index, records[Index])...);
        };
        if constexpr (std::is_void_v<Result>)
            return run(), Value();
        else
            return detail::result_value(run(), records.back());
    }

    template <class Result, class... Arguments, class Function, std::size_t... Index>
    static DirectCall direct(Function function, std::index_sequence<Index...>) {
        return [function](void* object, [[maybe_unused]] DirectCell* cells) {
            const auto run = [&]() -> Result {
                return std::invoke(function, self(object), detail::from_cell<Arguments>(cells[Index + 1])...);
            };
            if constexpr (std::is_void_v<Result>)
                return run(), false;
            else
                return detail::to_cell(cells[0], run());
        };
    }

    detail::MemberList members_;
};

template <class T, class Root>
TypeBuilder<T, Root> Registry::add_class(std::string name, Kind kind, const TypeInfo* base) {
    TypeInfo& type = add(std::move(name), kind, base);
    type.size = sizeof(T);
    type.alignment = alignof(T);
    type.construct = [](void* memory) -> void* { return static_cast<Root*>(new (memory) T()); };
    type.destruct = [](void* object) -> void* {
        T* whole = static_cast<T*>(static_cast<Root*>(object));
        whole->~T();
        return whole;
    };
    by_cpp_type_[typeid(T)] = &type;
    return {*this, type};
}

template <class T, class Base>
TypeBuilder<T, Node> Registry::node(std::string name) {
    static_assert(std::is_base_of_v<Base, T> && std::is_base_of_v<Node, Base>);
    return add_class<T, Node>(std::move(name), Kind::Node, std::is_same_v<T, Node> ? nullptr : &get<Base>());
}

template <class T>
TypeBuilder<T, T> Registry::record(std::string name) {
    static_assert(alignof(T) <= alignof(std::max_align_t));
    return add_class<T, T>(std::move(name), Kind::Table, nullptr);
}

} // namespace tutti
