#include "server/world/ownership.h"

#include "server/registrations.h"

#include <fmt/format.h>

namespace tutti {
inline namespace server {

void require_world(const Worker& worker) {
    if (worker.instance.stage <= Stage::Modules)
        throw Error("there is no world yet during module initialisation: create entities in Game.OnGenerateWorld");
    require_not_torn_down(worker);
    worker.require_room_to_nest();
}

void require_alive(const Worker& worker, const Entity& entity) {
    worker.require_covered(entity);
    if (entity.life != Life::Alive) throw Error(fmt::format("{} is being destroyed", entity.describe()));
}

void require_covered_with_owner(const Worker& worker, const Entity& entity) {
    worker.require_covered(entity);
    if (const Entity* owner = owner_of(entity)) worker.require_covered(*owner);
}

void require_can_own(const Worker& worker, const Entity& owner, int height) {
    require_alive(worker, owner);
    require_world(worker);
    for (const Entity* above = owner_of(owner); above; above = owner_of(*above)) ++height;
    if (height > kDeepestOwnership) throw Error(fmt::format("entities nest at most {} deep", kDeepestOwnership));
}

void require_on_map(const Worker& worker, Entity& map, MapCell hex) {
    const auto size = map.load(worker.instance.builtins.map_size).as<MapSize>();
    if (hex.x < 0 || hex.y < 0 || hex.x >= size.width || hex.y >= size.height)
        throw Error(fmt::format("{} is outside the map, which is {} by {}", to_string(hex), size.width, size.height));
}

Entity* ancestor_of(const Entity& entity, Category category) {
    Entity* above = owner_of(entity);
    while (above && !above->is(category)) above = owner_of(*above);
    return above;
}

Ref<Entity> begin_entity(Worker& worker, const Prototype& prototype, Entity* owner) {
    Ref<Entity> entity = worker.instance.directory.make(prototype);
    entity->is_under_game = owner && owner->is_under_game;
    worker.cover.adopt(*entity);
    if (owner) set_owner(worker, *entity, owner);
    return entity;
}

void publish(Worker& worker, Entity& entity) {
    Directory& directory = worker.instance.directory;
    if (!entity.is(Category::Player)) entity.set_id(directory.new_id());
    directory.add(entity);
}

void set_owner(Worker& worker, Entity& entity, Entity* owner) {
    if (Entity* former = owner_of(entity)) {
        std::vector<Entity*>& siblings = former->state().children;
        siblings.back()->state().place = entity.state().place;
        siblings[entity.state().place] = siblings.back();
        siblings.pop_back();
    }
    worker.cover.move(entity, owner);
    if (!owner) return;
    entity.state().place = static_cast<std::uint32_t>(owner->state().children.size());
    owner->state().children.push_back(&entity);
}

bool is_persistent(const Entity& entity) {
    if (entity.state().holding && !entity.state().holding->is_persistent) return false;
    if (entity.state().is_persistent || entity.is(Category::Game)) return true;
    const Entity* owner = owner_of(entity);
    return owner && is_persistent(*owner);
}

} // namespace server
} // namespace tutti
