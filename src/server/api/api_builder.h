// Describes the script API in a catalog's registry, once for all languages and for the reference.
#pragma once

#include "server/worker.h"

#include <tutti/native.h>

namespace tutti {
inline namespace server {

/// As the first parameter of a native: it needs no cover.
struct Call {
    explicit Call(Object& object) : worker(Worker::current()), self(static_cast<Entity&>(object)) {}

    Worker& worker;
    Entity& self; ///< `Game` for a global function.
};

/// As the first parameter of a native: it needs its entity covered.
struct Covered : Call {
    explicit Covered(Object& object) : Call(object) { worker.require_covered(self); }
};

/// Adds members to one type. A signature that does not parse, or does not agree with its function, throws Error.
class ApiBuilder {
public:
    ApiBuilder(Catalog& catalog, TypeInfo& type) : catalog(catalog), type(type) {}
    ApiBuilder(Catalog& catalog, Category builtin) : ApiBuilder(catalog, *catalog.of(builtin).info) {}

    bool is_server() const { return catalog.side == Side::Server; }

    template <class Function>
    Method& method(std::string_view signature, std::string description, Function function) {
        return add_method(signature, std::move(description), detail::bind_method(function));
    }
    /// Read-only: "ident Id".
    template <class Getter>
    Field& property(std::string_view declaration, std::string description, Getter getter) {
        return add_property(declaration, std::move(description), detail::bind_method(getter), {});
    }

    /// A native without `invoke` is only declared: the client runs it, or each language binds it itself.
    Method& add_method(std::string_view signature, std::string description, Method native = {});
    Field& add_property(std::string_view declaration, std::string description, Method getter = {}, Method setter = {});

    /// Throws Error if the type or its base has a member of that name.
    void require_unused(std::string_view name) const;
    /// Declares the type of a parameter that takes a function, and returns its name.
    std::string callback_type(Role role, std::string_view purpose, std::vector<Method> signatures = {}) const;

    Catalog& catalog;
    TypeInfo& type;
};

// The parts of the API.
void describe_globals(Catalog& catalog);
void describe_game(Catalog& catalog);
void describe_covers(Catalog& catalog);
void describe_entities(Catalog& catalog);
void describe_items(Catalog& catalog);
void describe_time_events(Catalog& catalog);
void describe_client(Catalog& catalog);
/// Last, since what a project declares must not take a name that is in use.
void describe_declared(Catalog& catalog, Diagnostics& problems);

} // namespace server
} // namespace tutti
