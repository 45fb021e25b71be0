// The owner of all symbols of one side. It starts out with those of the API and the library.
#pragma once

#include "dialect/dialect.h"
#include "dialect/symbols.h"

#include <deque>
#include <map>

namespace AngelScript { // NOLINT(readability-identifier-naming)
class asIScriptFunction;
}

namespace tutti::as {

class Program {
public:
    explicit Program(const DialectSetup& setup);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    const DialectSetup& setup() const { return setup_; }
    Scope& root() { return root_; }

    /// A type of the global namespace: `bool`, `string`, `Entity`. Unknown if there is none.
    Type builtin(std::string_view name) const;
    Type null() { return {&null_}; }
    /// Unknown if a part is.
    Type array_of(const Type& item) { return container_of({}, item); }
    Type dictionary_of(const Type& key, const Type& item) { return key.def ? container_of(key, item) : Type(); }
    const Scope& members_of(TypeDef& type);

    // A name that is given to these outlives the program.
    Scope& add_name_space(Scope& scope, std::string_view name);
    TypeDef& add_type(Scope& scope, std::string_view name, Sort sort);
    Variable& add_variable(Scope& scope, std::string_view name, Variable variable);
    /// It is in no scope yet.
    Function& add_function(Function function) { return functions_.emplace_back(std::move(function)); }

    /// Rewrites a type that a script wrote, and gives its meaning. Without `as_handle` it gets no final `@`.
    Type lower_type(Source& source, const Scope& scope, const TypeSyntax& syntax, bool as_handle = true);
    Function::Input lower_parameter(Source& source, const Scope& scope, const ParameterSyntax& syntax);

    /// The signature in the terms of the API.
    Method reflect(const Function& function);
    /// The other way round.
    Function import(const Method& method, const TypeDef* owner);

private:
    Type container_of(const Type& key, const Type& item);
    ValueType reflect(const Type& type);
    Type lower_named_type(Source& source, const Scope& scope, const TypeSyntax& syntax);

    // import_api.cpp
    void import_api_types();
    void import_api_members();
    void import_members(const TypeInfo& declared, Scope& scope, const TypeDef* owner);
    std::pair<Scope*, std::string_view> home_of(std::string_view name, Scope& scope);
    Type import(const ValueType& type);

    // import_library.cpp
    void import_library_types();
    void import_library_globals();
    Scope& name_space_at(std::string_view path);
    Type import(int type_id, const TypeDef* container);
    Function import(const AngelScript::asIScriptFunction& function, const TypeDef* owner);
    void import_into(Scope& scope, const AngelScript::asIScriptFunction& function, const TypeDef* owner);

    const DialectSetup& setup_;
    Scope root_;
    TypeDef null_{.sort = Sort::Null, .name = "null"};
    std::deque<Scope> name_spaces_;
    std::deque<TypeDef> types_;
    std::deque<Variable> variables_;
    std::deque<Function> functions_;
    /// By the two types, with their `?` and `const`.
    std::map<std::tuple<TypeDef*, bool, bool, TypeDef*, bool, bool>, TypeDef*> containers_;
};

/// The name of the virtual property that `get_name` or `set_name` belongs to, or nothing.
std::string_view property_of(std::string_view accessor);

} // namespace tutti::as
