// What names mean. The API, the library and the scripts' own declarations all take this one form.
//
// The compiler is the real type checker, so these types are only as exact as lowering needs. Any of them may be
// unknown, and about an unknown type nothing is said and nothing is rewritten.
#pragma once

#include "dialect/syntax.h"

#include <unordered_map>

namespace AngelScript { // NOLINT(readability-identifier-naming)
class asITypeInfo;
}

namespace tutti::as {

enum class Sort : std::uint8_t {
    Void,
    Null,
    Bool,
    Integer,
    Real,
    Enum,
    Value,
    Group,    ///< What a dotted name of the API starts with: an event, `Settings`, `ClientCall`.
    Callback, ///< A parameter of the API that takes a function.
    // The rest are handles.
    Entity, ///< Or any other object of the API.
    Class,
    Funcdef,
    Array,
    Dictionary,
};

struct TypeDef;

struct Type {
    TypeDef* def = nullptr; ///< Null if it is unknown.
    bool nullable = false;
    bool is_const = false;

    bool is(Sort sort) const;
    bool is_handle() const;
    bool is_container() const { return is(Sort::Array) || is(Sort::Dictionary); }
    bool is_number() const { return is(Sort::Integer) || is(Sort::Real); }
    bool is_primitive() const { return is_number() || is(Sort::Bool) || is(Sort::Enum); }
    bool may_be_null() const { return nullable || is(Sort::Null); }
    bool is_never_null() const { return is_handle() && !nullable; }

    bool operator==(const Type&) const = default;
};

struct Variable {
    enum class Place : std::uint8_t { Local, Field, Global, Api };

    std::string name; ///< Qualified if it is global, and dotted if it is in a group.
    Type type;
    Place place = Place::Local;
    bool is_accessor = false;
    bool is_reference = false;              ///< Of a parameter.
    bool is_read_only = false;              ///< Of the API.
    std::size_t slot = 0;                   ///< Of a local: how many others are in scope before it.
    Source* source = nullptr;               ///< Of a global or field, like the declarator.
    const Declarator* declarator = nullptr; ///< Null for an accessor.
};

struct Scope;

struct Function {
    /// The functions that lowering knows more about than their signatures.
    enum class Intrinsic : std::uint8_t { None, Throw, Verify, Sync, SetConstGlobal };

    struct Input {
        Type type;
        std::string_view name;
        bool by_reference = false;
        bool is_output = false;
        bool is_optional = false;
        std::string_view modifier; ///< What is left of its `&in` or `&out` after lowering.
    };

    std::string name; ///< Qualified, or dotted.
    Type result;
    std::vector<Input> inputs;
    bool returns_reference = false;
    bool is_variadic = false;
    bool is_const = false;
    bool is_async = false;
    Intrinsic intrinsic = Intrinsic::None;
    Role role = Role::None;
    std::int32_t priority = 0;
    const TypeDef* owner = nullptr;
    // Only a script's function has these.
    Source* source = nullptr;
    const FunctionSyntax* syntax = nullptr;
    const Scope* scope = nullptr;
};

using Overloads = std::vector<const Function*>;

/// One name can be several things at once, as `Game` is a type and a variable.
struct Symbol {
    Scope* name_space = nullptr;
    TypeDef* type = nullptr;
    Variable* variable = nullptr;
    Overloads functions;
};

/// The key of a class's constructors among its members.
inline constexpr std::string_view kConstructors = "()";

/// A namespace, or the members of a type with those that it inherits.
struct Scope {
    std::string name; ///< Qualified.
    const Scope* parent = nullptr;
    std::unordered_map<std::string_view, Symbol> symbols;

    const Symbol* find(std::string_view key) const;
    std::string qualify(std::string_view key) const;
};

struct TypeDef {
    Sort sort = Sort::Value;
    std::string name;                   ///< As the dialect spells it.
    std::string lowered;                ///< As AngelScript does, without the `@`.
    const TypeInfo* declared = nullptr; ///< Null if the API does not know it, and for containers.
    Type key, item;
    std::vector<TypeDef*> ancestors; ///< Nearest first.
    const Function* signature = nullptr;
    Scope members;
    /// Where the members are still to be read from, when they are first asked for.
    const AngelScript::asITypeInfo* unread = nullptr;

    bool is_a(const TypeDef& other) const;
};

inline bool Type::is(Sort sort) const { return def && def->sort == sort; }
inline bool Type::is_handle() const { return def && def->sort >= Sort::Entity; }

/// What a plain or qualified name means as seen from `scope`, among the symbols that are `wanted`. Null if nothing.
const Symbol* look_up(const Scope& scope, Range name, bool (*wanted)(const Symbol&));
TypeDef* look_up_type(const Scope& scope, Range name);

// Whether the compiler, which knows nothing of `?`, takes them for the same.
bool have_same_type(const Type& left, const Type& right);
bool have_same_inputs(const Function& left, const Function& right);
/// Whether a call of `function` through the signature of `promised` could put a null where it has no `?`.
bool lets_null_in(const Function& function, const Function& promised);

/// `Critter?[]`
std::string to_string(const Type& type);
/// `const array<Critter@>@`
std::string lowered(const Type& type);
/// `void name(const string&in, Critter@)`
std::string lowered(const Function& function, std::string_view name);
/// An expression for zero, null or the default value.
std::string zero_of(const Type& type);

} // namespace tutti::as
