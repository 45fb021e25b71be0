#include "server/world/creation.h"

#include "reflect/declared.h"
#include "server/events.h"
#include "server/properties.h"
#include "server/world/ownership.h"
#include "server/world/transfers.h"

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

const Prototype& prototype_of(const Worker& worker, Category category, Name id) {
    return worker.instance.catalog.of(category).prototype(id);
}

Ref<Entity> make(Worker& worker, const Prototype& prototype, Entity* owner) {
    Ref<Entity> entity = begin_entity(worker, prototype, owner);
    publish(worker, *entity);
    return entity;
}

Ref<Entity> initialised(Worker& worker, Ref<Entity> entity) {
    initialise(worker, *entity);
    require_exists(*entity);
    return entity;
}

Ref<Entity> brought_in(Worker& worker, Ref<Entity> critter) {
    publish(worker, *critter);
    announce_arrival(worker, *critter);
    return initialised(worker, std::move(critter));
}

Ending call_init_script(Worker& worker, Entity& entity, Callback& function) {
    std::array<Value, 2> arguments{Ref(&entity), true};
    return Entry(worker).call_and_report(function, arguments);
}

} // namespace

Ref<Entity> create_location(Worker& worker, Name prototype, std::span<const Name> maps) {
    require_world(worker);
    for (const Name map : maps) prototype_of(worker, Category::Map, map);
    Ref<Entity> location = make(worker, prototype_of(worker, Category::Location, prototype), nullptr);
    Entities made;
    for (const Name map : maps) made.push_back(make(worker, prototype_of(worker, Category::Map, map), location.get()));
    for (const Ref<Entity>& map : made) initialise(worker, *map);
    return initialised(worker, std::move(location));
}

Ref<Entity> add_map(Worker& worker, Entity& location, Name prototype) {
    require_can_own(worker, location);
    return initialised(worker, make(worker, prototype_of(worker, Category::Map, prototype), &location));
}

Ref<Entity> create_critter(Worker& worker, Name prototype, bool is_for_player) {
    require_world(worker);
    Ref<Entity> critter = begin_entity(worker, prototype_of(worker, Category::Critter, prototype), nullptr);
    critter->state().is_for_player = is_for_player;
    return brought_in(worker, std::move(critter));
}

Ref<Entity> add_critter(Worker& worker, Entity& map, Name prototype, MapCell hex, Direction direction) {
    require_can_own(worker, map);
    require_on_map(worker, map, hex);
    Ref<Entity> critter = begin_entity(worker, prototype_of(worker, Category::Critter, prototype), &map);
    critter->state().hex = hex;
    critter->state().direction = direction;
    return brought_in(worker, std::move(critter));
}

Ref<Entity> add_inner(Worker& worker, Entity& holder, const Holding& holding, Name prototype) {
    require_can_own(worker, holder);
    const EntityType& type = *holding.inner;
    Ref<Entity> inner = begin_entity(worker, type.prototype_info ? type.prototype(prototype) : *type.blank, &holder);
    inner->state().holding = &holding;
    publish(worker, *inner);
    return inner;
}

void initialise(Worker& worker, Entity& entity) {
    if (entity.life != Life::Alive || std::exchange(entity.state().is_initialised, true)) return;
    const Builtins::Lifecycle& lifecycle = worker.instance.builtins.lifecycle(entity.category);
    announce(worker, *lifecycle.init, &entity, true);
    if (entity.is_destroyed()) return;
    if (const auto name = entity.load(*lifecycle.init_script).as<Name>())
        call_init_script(worker, entity, find_init_script(worker, entity, name.text()));

    for (const Category category : {Category::Map, Category::Critter, Category::Item})
        for (const Ref<Entity>& child : entity.children(category)) initialise(worker, *child);
}

void set_up_script(Worker& worker, Entity& entity, Callback& function) {
    worker.require_covered(entity);
    const ScriptFunction* named = function.function();
    if (!named || !named->is_global)
        throw Error("SetupScript takes a global function, not a delegate or a lambda: its name is stored, and must be "
                    "found again after a restart");
    if (!is_init_script(*named, entity.type())) find_init_script(worker, entity, named->name);

    const Ref<Entity> alive(&entity);
    if (call_init_script(worker, entity, function) == Ending::Failed)
        throw Error(fmt::format("Call init failed: {} threw", named->name));
    if (entity.is_destroyed()) return;
    assign_property(worker, entity, *worker.instance.builtins.lifecycle(entity.category).init_script,
                    worker.instance.catalog.names.intern(named->name));
}

Callback& find_init_script(const Worker& worker, const Entity& entity, std::string_view name) {
    if (const auto found = worker.instance.functions.find(name); found != worker.instance.functions.end())
        for (Callback* overload : found->second)
            if (is_init_script(*overload->function(), entity.type())) return *overload;
    throw Error(fmt::format("init script not found: there is no void {}({}, bool)", name, entity.type().name()));
}

bool is_init_script(const ScriptFunction& function, const EntityType& type) {
    return function.is_global && function.role == Role::None && !function.result && function.parameters.size() == 2 &&
           takes(function.parameters[0], type.name()) && takes(function.parameters[1], "bool");
}

} // namespace server
} // namespace tutti
