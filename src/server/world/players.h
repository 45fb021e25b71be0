#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

/// It has no connection, and no id until it logs in.
Ref<Entity> create_player(Worker& worker);
Ref<Entity> log_in(Worker& worker, Entity& player, bool makes_record);
/// Only marks it. A later job logs it out and destroys it.
void disconnect(Worker& worker, Entity& player);
void switch_critter(Worker& worker, Entity& player, Entity* critter);

} // namespace server
} // namespace tutti
