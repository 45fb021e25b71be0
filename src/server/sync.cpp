#include "server/sync.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {

bool sync(Worker& worker, EntitySet wanted) {
    if (worker.holds_game_lock()) throw Error("sync under game lock: call Game.Sync first, and Game.Lock after it");
    for (const Entity* entity : wanted) {
        if (!entity) throw Error("null handle given to Game.Sync");
        if (entity->is(Category::Inner) && entity->state.is_under_game)
            throw Error(
                fmt::format("{} belongs to Game, so Game.Lock covers it and Game.Sync cannot", entity->describe()));
    }
    Cover& cover = worker.cover;
    Entry& entry = worker.entry();
    // Keeping what it has while it asks for more would pass those who wait for that.
    const auto is_covered = [&](Entity* entity) { return cover.covers(*entity); };
    if (cover.has_own() && entry.may_suspend && !std::ranges::all_of(wanted, is_covered)) cover.release_own();

    const Cover::Answer answer = cover.is_world ? Cover::Answer::Granted : cover.replace(wanted);
    if (answer == Cover::Answer::Busy) return entry.suspend({}, wanted), true;
    if (answer == Cover::Answer::Destroyed) cover.release_own();
    for (const Entity* entity : wanted) require_exists(*entity);
    return false;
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

} // namespace tutti
