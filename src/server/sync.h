// What scripts do to their cover.
#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

/// Replaces the innermost entry's own cover. If it must wait, it suspends the entry and returns true; the resumed
/// fiber then has `require_granted` to ask.
bool sync(Worker& worker, EntitySet wanted);
/// The same for the plain case, in which nobody is in the way. If it returns false, `sync` has to be called.
bool try_sync(Worker& worker, EntitySet wanted);
void release_sync(Worker& worker);
void unlock_game(Worker& worker);
void ensure_synced(Worker& worker, Entity& entity);

} // namespace server
} // namespace tutti
