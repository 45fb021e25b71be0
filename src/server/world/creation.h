// Creating entities, and initialising them. Each throws Error if a handler destroys what it has made.
#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

Ref<Entity> create_location(Worker& worker, Name prototype, std::span<const Name> maps);
Ref<Entity> add_map(Worker& worker, Entity& location, Name prototype);
Ref<Entity> create_critter(Worker& worker, Name prototype, bool is_for_player);
Ref<Entity> add_critter(Worker& worker, Entity& map, Name prototype, MapCell hex, Direction direction);
Ref<Entity> add_inner(Worker& worker, Entity& holder, const Holding& holding, Name prototype);

/// Fires its init event, calls its init script, and does the same for its children.
void initialise(Worker& worker, Entity& entity);
/// Calls the function as an init script, and makes it the entity's if it does not fail.
void set_up_script(Worker& worker, Entity& entity, Callback& function);
/// Throws Error if there is no function of that name that fits the entity.
Callback& find_init_script(const Worker& worker, const Entity& entity, std::string_view name);
bool is_init_script(const ScriptFunction& function, const EntityType& type);

} // namespace server
} // namespace tutti
