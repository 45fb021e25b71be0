// The steps that every change to the forest of entities is made of. None of them fires an event.
#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

/// How many owners may stand above an entity.
inline constexpr int kDeepestOwnership = 64;

/// Throws Error if entities cannot be created now, or if their callbacks could not be entered.
void require_world(const Worker& worker);
/// Throws Error unless the entity is covered and not being destroyed.
void require_alive(const Worker& worker, const Entity& entity);
/// Throws Error unless the entity and its owner, if it has one, are covered.
void require_covered_with_owner(const Worker& worker, const Entity& entity);
/// Throws Error unless `owner` is alive and can own `height` more levels.
void require_can_own(const Worker& worker, const Entity& owner, int height = 1);
void require_on_map(const Worker& worker, Entity& map, MapCell hex);

/// Its owner. A player has none, whatever it controls.
inline Entity* owner_of(const Entity& entity) { return entity.is(Category::Player) ? nullptr : entity.parent.load(); }
/// The nearest ancestor of that category, or null.
Entity* ancestor_of(const Entity& entity, Category category);

/// A new entity in the running entry's cover, for the caller to complete and then to `publish`.
Ref<Entity> begin_entity(Worker& worker, const Prototype& prototype, Entity* owner);
/// Gives it its id, by which other threads can find it.
void publish(Worker& worker, Entity& entity);

void set_owner(Worker& worker, Entity& entity, Entity* owner);

/// Whether it, or an ancestor that takes it along, is marked persistent.
bool is_persistent(const Entity& entity);

} // namespace server
} // namespace tutti
