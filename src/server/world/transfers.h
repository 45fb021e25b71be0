// Moving critters between maps and the groups of the global map.
#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

void transfer_to_hex(Worker& worker, Entity& critter, MapCell hex);
void transfer_to_map(Worker& worker, Entity& critter, Entity& map, MapCell hex);
/// Into the group of `member`, or into a new one if that is null.
void transfer_to_global(Worker& worker, Entity& critter, Entity* member);
/// Sends a player's critter to the global map from a map that is being destroyed, even in the middle of a transfer.
void evacuate(Worker& worker, Entity& critter);

/// Fires the `In` event of where it is.
void announce_arrival(Worker& worker, Entity& critter);
/// Fires the `Out` event of where it is, unless that has been done.
void announce_departure(Worker& worker, Entity& critter);

/// Null on a map. Most critters on the global map are alone, so their groups are made when first asked for.
const std::shared_ptr<Group>& group_of(Entity& critter);
/// Leaves its present group, if it has one. A null group is none.
void join_group(Entity& critter, std::shared_ptr<Group> group);

} // namespace server
} // namespace tutti
