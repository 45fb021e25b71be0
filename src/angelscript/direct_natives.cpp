#include "angelscript/direct_natives.h"

#include "dialect/spelling.h"
#include "library/array.h"
#include "library/binding.h"
#include "server/properties.h"
#include "server/sync.h"

#include <cmath>

namespace tutti::as {
namespace {

template <class Stored>
Stored& stored(Entity& entity, const Property& property) {
    return *reinterpret_cast<Stored*>(entity.plain() + property.slot);
}

bool is_covered(const Entity* entity) { return entity && Worker::current().cover.covers(*entity); }

template <class Stored>
bool try_get(PendingCall call, const void* property) {
    auto* entity = call.pop<Entity*>();
    if (!is_covered(entity)) return false;
    const Stored& value = stored<Stored>(*entity, *static_cast<const Property*>(property));
    if constexpr (std::is_class_v<Stored>)
        return *call.pop<Stored*>() = value, call.finish();
    else
        return call.finish(value);
}

template <class Stored>
bool try_set(PendingCall call, const void* data) {
    const auto& property = *static_cast<const Property*>(data);
    auto* entity = call.pop<Entity*>();
    if (property.has_rules || !is_covered(entity)) return false;
    Stored value;
    if constexpr (std::is_class_v<Stored>)
        value = *call.pop<const Stored*>();
    else
        value = call.pop<Stored>();
    if constexpr (std::is_floating_point_v<Stored>)
        if (!std::isfinite(value)) return false;
    stored<Stored>(*entity, property) = value;
    return call.finish();
}

Object* retained(Object* object) { return Ref(object).detach(); }

/// An argument of the kind `?&`, which unlike a handle is passed without counting a reference.
struct [[gnu::packed]] Uncounted {
    void* address;
    int type_id;

    Entity* entity() const {
        return is_handle_id(type_id) ? *static_cast<Entity**>(address) : static_cast<Entity*>(address);
    }
};

template <std::size_t Count>
std::array<Entity*, Count> entities_of(const std::array<Uncounted, Count>& arguments) {
    std::array<Entity*, Count> entities{};
    for (std::size_t index = 0; index < Count; ++index) entities[index] = arguments[index].entity();
    return entities;
}

template <class Arguments>
Arguments arguments_of(asIScriptGeneric& call) {
    Arguments arguments;
    std::memcpy(&arguments, call.GetAddressOfArg(0), sizeof arguments);
    return arguments;
}

} // namespace

template <class Stored>
void DirectNatives::bind_accessors(const TypeInfo& owner, const Property& property) {
    Members members(engine_, owner.name.c_str());
    const std::string type = lowered_name(*property.type);
    const auto get = [](Entity& self, asIScriptGeneric& call) {
        Worker::current().require_covered(self);
        return stored<Stored>(self, auxiliary_of<const Property>(call));
    };
    shortcuts_.add(members.method(fmt::format("{} get_{}() const property", type, property.name), get, &property),
                   try_get<Stored>, &property);
    if (!property.is_mutable) return;

    const auto set = [](Entity& self, In<Stored> value, asIScriptGeneric& call) {
        assign_property(Worker::current(), self, auxiliary_of<const Property>(call), to_value(value));
    };
    const std::string parameter = std::is_class_v<Stored> ? fmt::format("const {}&in", type) : type;
    shortcuts_.add(members.method(fmt::format("void set_{}({}) property", property.name, parameter), set, &property),
                   try_set<Stored>, &property);
}

bool DirectNatives::bind_plain_property(const TypeInfo& owner, const Property& property) {
    if (property.is_virtual || !is_plain(*property.type)) return false;
    with_stored_type(engine_.GetTypeIdByDecl(lowered_name(*property.type).c_str()),
                     [&]<class T>(std::type_identity<T>) {
                         if constexpr (std::is_trivially_copyable_v<T>) bind_accessors<T>(owner, property);
                     });
    return true;
}

void DirectNatives::bind_casts(const TypeInfo& type) {
    const auto up = [](Object& self) { return retained(&self); };
    const auto try_up = [](PendingCall call, const void*) {
        auto* object = call.pop<Object*>();
        return object && call.finish_with_handle(retained(object));
    };
    const auto down = [](Object& self, asIScriptGeneric& call) {
        return self.type_info() == call.GetAuxiliary() ? retained(&self) : nullptr;
    };
    for (const char* constness : {"", "const"}) {
        shortcuts_.add(
            Members(engine_, type.name.c_str()).method(fmt::format("{0} Entity@ opImplCast() {0}", constness), up),
            try_up);
        Members(engine_, "Entity").method(fmt::format("{0} {1}@ opCast() {0}", constness, type.name), down, &type);
    }
}

template <std::size_t Count>
void DirectNatives::bind_sync_of(const char* game) {
    using Handles = std::array<Entity*, Count>;
    using Locals = std::array<Uncounted, Count>;
    const auto declaration = [](std::string_view name, const char* parameter) {
        return fmt::format("bool {}({}) const", lowered_name(name), fmt::join(std::vector(Count, parameter), ", "));
    };
    Members members(engine_, game);

    const auto of_handles = [](Entity&, asIScriptGeneric& call) {
        return sync(Worker::current(), arguments_of<Handles>(call));
    };
    shortcuts_.add(members.method(declaration("Sync", "const Entity@+"), of_handles),
                   [](PendingCall call, const void*) {
                       call.pop<Entity*>();
                       const auto wanted = call.pop<Handles>();
                       if (!try_sync(Worker::current(), wanted)) return false;
                       for (Entity* entity : wanted) entity->release();
                       return call.finish(false);
                   });

    const auto of_locals = [](Entity&, asIScriptGeneric& call) {
        return sync(Worker::current(), entities_of(arguments_of<Locals>(call)));
    };
    shortcuts_.add(members.method(declaration("Sync.locals", "const ?&"), of_locals),
                   [](PendingCall call, const void*) {
                       call.pop<Entity*>();
                       return try_sync(Worker::current(), entities_of(call.pop<Locals>())) && call.finish(false);
                   });
}

void DirectNatives::bind_sync(const Catalog& catalog) {
    const std::string game = lowered_name(*catalog.types.find("Game"));
    bind_sync_of<1>(game.c_str());
    bind_sync_of<2>(game.c_str());
    bind_sync_of<3>(game.c_str());

    const auto of_array = [](Entity&, const Array* entities) {
        if (!entities) throw Error("null handle given to Game.Sync");
        const auto count = static_cast<std::size_t>(entities->size());
        return sync(Worker::current(), {count == 0 ? nullptr : static_cast<Entity* const*>(entities->at(0)), count});
    };
    for (const TypeInfo& type : catalog.types.all())
        if (type.is_a(catalog.entity))
            Members(engine_, game.c_str())
                .method(fmt::format("bool Sync(const array<{}@>@+) const", type.name), of_array);
    bind_function(engine_, fmt::format("bool {}resumed()", kMark),
                  [] { return Worker::current().pulse.running()->require_granted(), true; });
}

void DirectNatives::bind_yield() {
    bind_function(engine_, "void Yield(int durationMs)",
                  [](int duration) { Worker::current().entry().suspend(std::chrono::milliseconds(duration), {}); });
}

void DirectNatives::skip_while_true(int function_id, std::size_t extra_arguments) {
    const auto skip = [](PendingCall call, const void* extra) {
        if (!call.pop<bool>()) return false;
        call.pop<const std::string*>();
        for (auto left = reinterpret_cast<std::uintptr_t>(extra); left > 0; --left) call.pop<Uncounted>();
        return call.finish();
    };
    shortcuts_.add(function_id, skip, reinterpret_cast<const void*>(extra_arguments));
}

} // namespace tutti::as
