#include <tutti/entity_ref.h>

#include "core/suggest.h"
#include "reflect/declared.h"
#include "reflect/members.h"
#include "server/named_calls.h"
#include "server/sync.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

Entity& entity_of(const Ref<Object>& object) {
    if (!object) throw Error("null handle");
    return static_cast<Entity&>(*object);
}

const Field& field_of(const Entity& entity, std::string_view name) {
    const TypeInfo& type = *entity.type().info;
    for (const TypeInfo* level : type.levels())
        if (const auto found = std::ranges::find(level->fields, name, &Field::name); found != level->fields.end())
            return *found;
    throw Error(fmt::format("{} has no property \"{}\"{}", type.name, name, did_you_mean(name, field_names(type))));
}

} // namespace

Ident EntityRef::id() const { return entity_of(entity_).id(); }
const std::string& EntityRef::type() const { return entity_of(entity_).type().name(); }
bool EntityRef::is_destroyed() const { return entity_of(entity_).is_destroyed(); }

Value EntityRef::get(std::string_view property) const {
    return field_of(entity_of(entity_), property).get(entity_.get());
}

void EntityRef::set(std::string_view property, Value value) const {
    const Field& field = field_of(entity_of(entity_), property);
    if (!field.set) throw Error(fmt::format("{} is read-only", property));
    if (!fit_from_host(Worker::current().instance, value, field.type))
        throw Error(fmt::format("{} takes {}, not {}", property, to_string(field.type), describe(value)));
    field.set(entity_.get(), value);
}

Value EntityRef::call(std::string_view method, Values arguments) const {
    const Method* refused = nullptr;
    for (const TypeInfo* level : entity_of(entity_).type().info->levels())
        for (const Method& overload : level->methods) {
            if (overload.name != method || overload.is_async) continue;
            if (fit_arguments(Worker::current().instance, overload, arguments, true))
                return overload.invoke(entity_.get(), arguments);
            refused = &overload;
        }
    if (refused)
        throw Error(fmt::format("wrong arguments {} for {}", describe_arguments(arguments), to_string(*refused)));
    throw Error(fmt::format("{} has no method \"{}\" that a host can call", type(), method));
}

bool EntityRef::fire(std::string_view event, Values arguments) const {
    const Event* found = entity_of(entity_).type().find_event(event);
    if (!found || found->place.is_builtin()) throw Error(fmt::format("{} has no declared event \"{}\"", type(), event));
    const Value result = call(fmt::format("{}.Fire", event), std::move(arguments));
    return ValueTraits<EventResult>::from(result) != EventResult::StopChain;
}

void EntityRef::ensure_synced() const { tutti::ensure_synced(Worker::current(), entity_of(entity_)); }

EntityRef ValueTraits<EntityRef>::from(const Value& value) {
    if (value.is_nil()) return {};
    if (!dynamic_cast<Entity*>(value.object())) throw Error(fmt::format("expected an entity, got {}", describe(value)));
    return EntityRef(*value.object());
}

} // namespace tutti
