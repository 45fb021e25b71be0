#include "server/api/api_builder.h"
#include "server/sync.h"

namespace tutti {
inline namespace server {

void describe_covers(Catalog& catalog) {
    ApiBuilder api(catalog, Category::Game);
    for (const char* signature : {"void Sync(Entity a)", "void Sync(Entity a, Entity b)",
                                  "void Sync(Entity a, Entity b, Entity c)", "void Sync(Entity?[] entities)"})
        api.add_method(signature, "Replaces this entry's cover, and suspends until it can.").is_async = true;

    api.method("void SyncRelease()", "Gives up this entry's own cover and its holds of the game lock.",
               [](Call call) { release_sync(call.worker); });
    api.method("void Lock()", "Takes the game lock, which is recursive. It may block the worker.",
               [](Call call) { call.worker.lock_game(); });
    api.method("void Unlock()", "Gives back one hold of this entry.", [](Call call) { unlock_game(call.worker); });
    api.method("Entity[] GetHeldSyncEntities()", "The owners of the cover, for diagnostics and tests.",
               [](Call call) { return call.worker.cover.owners(); });
    api.method("bool IsEntityLocked(Entity? entity)", "Whether it is covered, for diagnostics and tests.",
               [](Call call, Entity* entity) { return !entity || call.worker.cover.covers(*entity); });
}

} // namespace server
} // namespace tutti
