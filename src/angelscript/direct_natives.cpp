#include "angelscript/direct_natives.h"

#include "dialect/spelling.h"
#include "library/array.h"
#include "library/binding.h"
#include "reflect/declared.h"
#include "server/properties.h"
#include "server/sync.h"

#include <cstring>

namespace tutti::as {
namespace {

template <std::size_t Size>
void bind_accessors(Members members, const Property& property) {
    using Bytes = std::array<std::byte, Size>;
    const std::string type = lowered_name(*property.type);
    members.method(
        fmt::format("{} get_{}() const property", type, property.name),
        [](Entity& self, asIScriptGeneric& call) {
            Worker::current().require_covered(self);
            return *reinterpret_cast<const Bytes*>(self.plain() + auxiliary_of<const Property>(call).slot);
        },
        &property);
    if (!property.is_mutable) return;

    const bool is_primitive = property.type->storage != Storage::Opaque;
    members.method(
        fmt::format("void set_{}({}) property", property.name, is_primitive ? type : "const " + type + "&in"),
        [](Entity& self, asIScriptGeneric& call) {
            const auto& assigned = auxiliary_of<const Property>(call);
            const void* value =
                assigned.type->storage != Storage::Opaque ? call.GetAddressOfArg(0) : call.GetArgAddress(0);
            Worker& worker = Worker::current();
            if (assigned.has_rules) return assign_property(worker, self, assigned, read_plain(*assigned.type, value));
            worker.require_covered(self);
            std::memcpy(self.plain() + assigned.slot, value, Size);
        },
        &property);
}

template <std::size_t Count>
bool sync_arguments(asIScriptGeneric& call) {
    std::array<Entity*, Count> wanted{};
    std::memcpy(wanted.data(), call.GetAddressOfArg(0), sizeof wanted);
    return sync(Worker::current(), wanted);
}

} // namespace

bool bind_plain_property(asIScriptEngine& engine, const TypeInfo& owner, const Property& property) {
    if (property.is_virtual) return false;
    const Members members(engine, owner.name.c_str());
    switch (property.type->size) {
    case 1: return bind_accessors<1>(members, property), true;
    case 2: return bind_accessors<2>(members, property), true;
    case 4: return bind_accessors<4>(members, property), true;
    case 8: return bind_accessors<8>(members, property), true;
    default: return false;
    }
}

void bind_sync(asIScriptEngine& engine, const Catalog& catalog) {
    const std::string game = lowered_name(*catalog.types.find("Game"));
    Members members(engine, game.c_str());
    members.method("bool Sync(const Entity@+) const",
                   [](Entity&, asIScriptGeneric& call) { return sync_arguments<1>(call); });
    members.method("bool Sync(const Entity@+, const Entity@+) const",
                   [](Entity&, asIScriptGeneric& call) { return sync_arguments<2>(call); });
    members.method("bool Sync(const Entity@+, const Entity@+, const Entity@+) const",
                   [](Entity&, asIScriptGeneric& call) { return sync_arguments<3>(call); });
    for (const TypeInfo& type : catalog.types.all()) {
        if (!type.is_a(catalog.entity)) continue;
        members.method(fmt::format("bool Sync(const array<{}@>@+) const", type.name),
                       [](Entity&, const Array* entities) {
                           if (!entities) throw Error("null handle given to Game.Sync");
                           const auto count = static_cast<std::size_t>(entities->size());
                           return sync(Worker::current(),
                                       {count == 0 ? nullptr : static_cast<Entity* const*>(entities->at(0)), count});
                       });
    }
    bind_function(engine, fmt::format("bool {}resumed()", kMark),
                  [] { return Worker::current().pulse.running()->require_granted(), true; });
}

} // namespace tutti::as
