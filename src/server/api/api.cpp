#include "server/api/api.h"

#include "entity/declaration_words.h"
#include "reflect/declared.h"
#include "server/api/api_builder.h"
#include "server/named_calls.h"
#include "server/registrations.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

/// Checks the cover before a host's function, and its result after it.
Method guarded(Method native, const Method& declared) {
    if (!native.invoke) return native;
    native.invoke = [invoke = std::move(native.invoke), declared](void* object, std::span<Value> arguments) {
        Worker& worker = Worker::current();
        require_covered_unless_game(worker, *static_cast<Entity*>(object));
        Value result = invoke(object, arguments);
        if (declared.result && !fit_from_host(worker.instance, result, *declared.result))
            throw Error(fmt::format("{} returns {}, not {}", declared.name, to_string(*declared.result),
                                    result.is_nil() ? "a null handle" : describe(result)));
        return result;
    };
    return native;
}

void require_free_name(const ApiBuilder& api, const Method& declared, bool is_property, bool may_be_qualified) {
    const std::size_t colons = may_be_qualified ? declared.name.rfind("::") : std::string::npos;
    require_name(colons == std::string::npos ? declared.name : declared.name.substr(colons + 2));
    const auto is_namesake = [&](const Method& other) { return other.name == declared.name; };
    const auto is_twin = [&](const Method& other) {
        return is_namesake(other) &&
               std::ranges::equal(other.parameters, declared.parameters, {}, &Parameter::type, &Parameter::type);
    };
    const bool is_overload =
        std::ranges::any_of(api.type.methods, is_namesake) && std::ranges::none_of(api.type.methods, is_twin);
    if (is_property || !is_overload) api.require_unused(declared.name);
}

void describe_native(Catalog& catalog, const Extensions::Native& native) {
    const EntityType* owner = catalog.find(native.owner);
    if (!owner && !native.owner.empty()) throw Error(fmt::format("unknown entity type \"{}\"", native.owner));
    ApiBuilder api(catalog, owner ? *owner->info : catalog.globals);

    const bool is_property = native.declaration.find('(') == std::string::npos;
    const Method declared = parse_signature(native.declaration + (is_property ? "()" : ""), catalog.types);
    require_free_name(api, declared, is_property, !owner);
    if (std::ranges::any_of(declared.parameters, &Parameter::by_reference))
        throw Error("a native function cannot take a & argument");

    Method function = guarded(native.function, declared);
    if (function.result && declared.result && declared.result->kind == Kind::Name &&
        function.result->kind == Kind::String)
        function.result->kind = Kind::Name;
    if (is_property)
        api.add_property(native.declaration, native.description, std::move(function), guarded(native.setter, {}));
    else
        api.add_method(native.declaration, native.description, std::move(function));
}

} // namespace

void describe_api(Catalog& catalog, const Extensions& extensions, Diagnostics& problems) {
    describe_globals(catalog);
    describe_game(catalog);
    describe_entities(catalog);
    describe_items(catalog);
    describe_time_events(catalog);
    if (catalog.side == Side::Server)
        describe_covers(catalog);
    else
        describe_client(catalog);
    describe_declared(catalog, problems);

    if (catalog.side != Side::Server) return;
    for (const Extensions::Native& native : extensions.natives()) {
        try {
            describe_native(catalog, native);
        } catch (const Error& failure) {
            problems.push_back({kHostFile, 0, fmt::format("{}: {}", native.declaration, failure.what())});
        }
    }
}

} // namespace server
} // namespace tutti
