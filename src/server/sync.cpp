#include "server/sync.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {

namespace {

/// Keeping what it has while it asks for more would pass those who wait for that.
void let_go_unless_within(Worker& worker, EntitySet wanted) {
    Cover& cover = worker.cover;
    const auto is_covered = [&](Entity* entity) { return cover.covers(*entity); };
    if (cover.has_own() && worker.entry().may_suspend && !std::ranges::all_of(wanted, is_covered)) cover.release_own();
}

} // namespace

bool sync(Worker& worker, EntitySet wanted) {
    if (worker.holds_game_lock()) throw Error("sync under game lock: call Game.Sync first, and Game.Lock after it");
    for (const Entity* entity : wanted) {
        if (!entity) throw Error("null handle given to Game.Sync");
        if (entity->is_under_game)
            throw Error(
                fmt::format("{} belongs to Game, so Game.Lock covers it and Game.Sync cannot", entity->describe()));
    }
    Cover& cover = worker.cover;
    let_go_unless_within(worker, wanted);
    const Cover::Answer answer = cover.is_world ? Cover::Answer::Granted : cover.replace(wanted);
    if (answer == Cover::Answer::Busy) return worker.entry().suspend({}, wanted), true;
    if (answer == Cover::Answer::Destroyed) cover.release_own();
    for (const Entity* entity : wanted) require_exists(*entity);
    return false;
}

bool try_sync(Worker& worker, EntitySet wanted) {
    if (worker.holds_game_lock() || worker.cover.is_world) return false;
    for (const Entity* entity : wanted)
        if (!entity || entity->is_under_game) return false;
    let_go_unless_within(worker, wanted);
    return worker.cover.try_replace(wanted) == Cover::Answer::Granted;
}

void release_sync(Worker& worker) {
    worker.cover.release_own();
    if (const int holds = worker.entry().game_lock_holds; holds > 0) worker.unlock_game(holds);
}

void unlock_game(Worker& worker) {
    if (worker.entry().game_lock_holds == 0) throw Error("Game.Unlock without a Game.Lock of this entry");
    worker.unlock_game(1);
}

void ensure_synced(Worker& worker, Entity& entity) {
    worker.require_covered(entity);
    worker.cover.adopt(anchor_of(entity));
}

} // namespace server
} // namespace tutti
