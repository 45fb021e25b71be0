// The members that `///@` declarations add.
#include "reflect/declared.h"

#include "server/api/api_builder.h"
#include "server/events.h"
#include "server/properties.h"
#include "server/registrations.h"
#include "server/world/creation.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

void describe_property(ApiBuilder& api, const EntityType& type, const Property& property) {
    api.require_unused(property.name);
    Field field{.name = property.name, .type = type_of(*property.type)};
    if (type.prototype_info && !property.is_virtual) {
        field.get = [&property](void* object) { return static_cast<Prototype*>(object)->get(property); };
        type.prototype_info->fields.push_back(field);
    }
    field.get = [&property](void* object) {
        return read_property(Worker::current(), *static_cast<Entity*>(object), property);
    };
    if (property.is_mutable)
        field.set = [&property](void* object, const Value& value) {
            assign_property(Worker::current(), *static_cast<Entity*>(object), property, value);
        };
    api.type.fields.push_back(std::move(field));
}

std::vector<Method> handler_signatures(const ApiBuilder& api, const EntityType& type, const Event& event) {
    Method plain{.name = "F", .parameters = event.signature.parameters};
    if (type.category != Category::Game)
        plain.parameters.insert(plain.parameters.begin(), {.type = type_of(api.type), .name = "owner"});
    Method deciding = plain;
    deciding.result = parse_type("EventResult", api.catalog.types);
    return {plain, deciding};
}

void describe_event(ApiBuilder& api, const EntityType& type, const Event& event) {
    const std::string& name = event.signature.name;
    api.require_unused(name);
    const std::string handler =
        api.callback_type(Role::Event, type.name() + '.' + name, handler_signatures(api, type, event));
    api.method(
        fmt::format("void {}.Subscribe({} handler, EventPriority priority = EventPriority::Normal)", name, handler), "",
        [&event](Call call, Callback& function, EventPriority priority) {
            subscribe(call.worker, call.self, event, function, priority);
        });
    api.method(fmt::format("void {}.Unsubscribe({} handler)", name, handler), "",
               [&event](Entity& self, Callback& function) { unsubscribe(self, event, function); });
    api.method(fmt::format("void {}.UnsubscribeAll()", name), "",
               [&event](Entity& self) { unsubscribe_all(self, event); });
    if (event.place.is_builtin()) return;

    Method& firing = api.add_method(fmt::format("EventResult {}.Fire()", name), "");
    firing.parameters = event.signature.parameters;
    firing.invoke = [&event](void* object, std::span<Value> arguments) {
        const Call call(*static_cast<Object*>(object));
        if (call.self.is_destroyed()) return ValueTraits<EventResult>::to(EventResult::ContinueChain);
        require_covered_unless_game(call.worker, call.self);
        return ValueTraits<EventResult>::to(fire(call.worker, call.self, event, arguments));
    };
}

void describe_holding(ApiBuilder& api, const Holding& holding) {
    const std::string &name = holding.name, &inner = holding.inner->name();
    for (const std::string& member : {"Add" + name, "Has" + name + 's', "Get" + name + 's', "Get" + name})
        api.require_unused(member);

    const auto is_held = [&holding](const Entity& child) { return child.state().holding == &holding; };
    api.method(fmt::format("bool Has{}s()", name), "", [=](Covered call) {
        return std::ranges::any_of(call.self.state().children, [&](const Entity* child) { return is_held(*child); });
    });
    api.method(fmt::format("{}[] Get{}s()", inner, name), "",
               [=](Covered call) { return call.self.children_if(is_held); });
    api.method(fmt::format("{}? Get{}(ident id)", inner, name), "", [=](Covered call, Ident id) {
        const Ref<Entity> found = call.worker.instance.directory.find(Category::Inner, id);
        return found && found->parent == &call.self && is_held(*found) ? found : nullptr;
    });
    if (!api.is_server()) return;
    api.method(fmt::format("{} Add{}({})", inner, name, holding.inner->prototype_info ? "hstring pid" : ""), "",
               [&holding](Call call, std::span<const Value> pid) {
                   return add_inner(call.worker, call.self, holding, pid.empty() ? Name() : pid[0].as<Name>());
               });
}

void describe_sender(ApiBuilder api, std::string_view path, const RemoteCall& remote) {
    Method& sending = api.add_method(fmt::format("void {}.{}()", path, remote.signature.name), "");
    sending.parameters = remote.signature.parameters;
    // A player without a connection is sent nothing.
    sending.invoke = [](void* object, std::span<Value>) { return Covered(*static_cast<Object*>(object)), Value(); };
}

void describe_remote_call(Catalog& catalog, const RemoteCall& remote) {
    if (remote.runs_on == catalog.side) return;
    if (remote.runs_on == Side::Server) return describe_sender({catalog, Category::Player}, "ServerCall", remote);
    describe_sender({catalog, Category::Player}, "ClientCall", remote);
    describe_sender({catalog, Category::Critter}, "PlayerClientCall", remote);
}

} // namespace

void describe_declared(Catalog& catalog, Diagnostics& problems) {
    const auto attempt = [&](const Place& place, const auto& describe) {
        try {
            describe();
        } catch (const Error& failure) {
            problems.push_back({place.file, place.line, failure.what()});
        }
    };
    for (const RemoteCall& remote : catalog.remote_calls) describe_remote_call(catalog, remote);
    for (const EntityType& type : catalog.entity_types) {
        ApiBuilder api(catalog, *type.info);
        // The built-in ones first, so that a clash is the project's.
        for (const bool is_builtin : {true, false}) {
            for (const Property& each : type.properties)
                if (each.place.is_builtin() == is_builtin)
                    attempt(each.place, [&] { describe_property(api, type, each); });
            for (const Event& each : type.events)
                if (each.place.is_builtin() == is_builtin)
                    attempt(each.place, [&] { describe_event(api, type, each); });
        }
        for (const Holding& each : type.holdings) attempt(each.place, [&] { describe_holding(api, each); });
    }
    for (const Setting& setting : catalog.settings)
        catalog.globals.fields.push_back({.name = "Settings." + setting.name,
                                          .type = setting.type,
                                          .get = [&setting](void*) { return setting.value; }});
}

} // namespace server
} // namespace tutti
