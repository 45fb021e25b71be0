// Items, and how their stacks merge and split.
#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

/// A critter, a container, or a map and a cell of it.
struct ItemPlace {
    Entity& holder;
    MapCell hex;
};

Ref<Entity> add_item(Worker& worker, const ItemPlace& place, Name prototype, int count);
/// Moves all of it without a count. Null if a handler has destroyed or moved it meanwhile.
Ref<Entity> move_item(Worker& worker, Entity& item, std::optional<int> count, const ItemPlace& place);
void destroy_item(Worker& worker, Entity* item, int count);
/// From a critter's inventory; all of them without a count.
void destroy_items(Worker& worker, Entity& critter, Name prototype, std::optional<int> count);

int count_items(const Worker& worker, const Entity& holder, Name prototype);
ItemOwnership ownership_of(const Entity& item);

} // namespace server
} // namespace tutti
