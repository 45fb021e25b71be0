#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

/// What a script asks for. Nothing happens to null, or to what is destroyed or being destroyed.
void destroy(Worker& worker, Entity* entity);
/// The same without the checks, for the engine's own use.
void finish(Worker& worker, Entity& entity);
/// Ends a critter and all that it owns without their finish events.
void unload(Worker& worker, Entity& critter);

/// Whether the destruction of the entity, or of something that it owns, is under way.
bool holds_destroying(const Worker& worker, const Entity& entity);

/// Ends every entity at shutdown, without any event.
void end_all_entities(Worker& worker);

} // namespace server
} // namespace tutti
