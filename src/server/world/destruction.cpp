#include "server/world/destruction.h"

#include "server/events.h"
#include "server/time_events.h"
#include "server/world/ownership.h"
#include "server/world/transfers.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

void finish_children(Worker& worker, Entity& entity) {
    // Nothing can be added to it any more, but a handler may move a child away.
    for (const Category category : {Category::Map, Category::Critter, Category::Item, Category::Inner})
        for (const Ref<Entity>& child : entity.children(category)) {
            if (child->parent != &entity) continue;
            if (child->state().is_for_player)
                evacuate(worker, *child);
            else
                finish(worker, *child);
        }
}

/// Returns false if there is nothing to do.
bool may_remove(const Worker& worker, const Entity* entity, std::string_view verb) {
    if (!entity || entity->life != Life::Alive) return false;
    if (entity->is(Category::Player)) throw Error("a Player cannot be destroyed: call its Disconnect");
    require_covered_with_owner(worker, *entity);
    if (entity->state().controller)
        throw Error(fmt::format("cannot {} {} while a player controls it", verb, entity->describe()));
    if (holds_destroying(worker, *entity))
        throw Error(
            fmt::format("cannot {} {} while something that it owns is being destroyed", verb, entity->describe()));
    worker.require_room_to_nest();
    return true;
}

/// Takes it out of the world with all that it still owns, and fires nothing.
void remove(Worker& worker, Entity& entity) {
    const Ref<Entity> alive(&entity);
    while (!entity.state().children.empty()) remove(worker, *entity.state().children.back());
    join_group(entity, nullptr);
    set_owner(worker, entity, nullptr);
    worker.instance.directory.remove(entity);
    worker.cover.bury(entity);
    // Last, since dropping a delegate can run a destructor, which must not be able to register anew.
    clear_registrations(entity);
}

template <class Farewell>
void remove_after(Worker& worker, Entity& entity, const Farewell& farewell) {
    entity.life = Life::Destroying;
    worker.destroying.push_back(&entity);
    farewell();
    if (entity.is(Category::Critter)) announce_departure(worker, entity);
    worker.destroying.pop_back();
    remove(worker, entity);
}

} // namespace

void destroy(Worker& worker, Entity* entity) {
    if (may_remove(worker, entity, "destroy")) finish(worker, *entity);
}

void finish(Worker& worker, Entity& entity) {
    remove_after(worker, entity, [&] {
        if (const Builtins::Lifecycle& lifecycle = worker.instance.builtins.lifecycle(entity.category);
            lifecycle.finish) {
            fire(worker, entity, *lifecycle.own_finish, {});
            announce(worker, *lifecycle.finish, &entity);
        }
        if (!entity.state().children.empty()) finish_children(worker, entity);
    });
}

void unload(Worker& worker, Entity& critter) {
    require_alive(worker, critter);
    if (may_remove(worker, &critter, "unload"))
        remove_after(worker, critter, [&] { announce(worker, worker.instance.builtins.unload, &critter); });
}

bool holds_destroying(const Worker& worker, const Entity& entity) {
    return std::ranges::any_of(worker.destroying, [&](const Entity* dying) { return dying->is_within(entity); });
}

void end_all_entities(Worker& worker) {
    Instance& instance = worker.instance;
    const Entities entities = instance.directory.all();
    clear_registrations(*instance.game);
    for (const Ref<Entity>& entity : entities) clear_registrations(*entity);

    instance.game->state().children.clear();
    for (const Ref<Entity>& entity : entities) {
        entity->state().children.clear();
        instance.directory.remove(*entity);
        worker.cover.bury(*entity);
    }
}

} // namespace server
} // namespace tutti
