#include "entity/entity_pool.h"

#include <algorithm>

namespace tutti {
inline namespace server {
namespace {

std::size_t lines_for(std::size_t bytes) { return (bytes + kCacheLine - 1) / kCacheLine; }

} // namespace

EntityPool::EntityPool(const EntityType& type)
    : category_(type.category), lines_per_entity_(lines_for(sizeof(Entity) + type.plain_size)) {}

EntityPool::~EntityPool() {
    for_each([](Entity& entity) {
        std::destroy_at(&entity.rest());
        std::destroy_at(&entity);
    });
}

Ref<Entity> EntityPool::make(const Prototype& prototype) {
    std::unique_lock lock(lock_);
    if (free_.empty()) add_block();
    Entity* entity = free_.back();
    free_.pop_back();
    lock.unlock();

    entity->rest().prototype = &prototype;
    entity->life.store(Life::Alive, std::memory_order_relaxed);
    std::ranges::copy(prototype.plain, entity->plain());
    return entity;
}

void EntityPool::recycle(Entity& entity) {
    entity.set_id({});
    entity.state() = {};
    const std::scoped_lock lock(lock_);
    free_.push_back(&entity);
}

std::vector<EntityPool::Line*> EntityPool::blocks() {
    const std::scoped_lock lock(lock_);
    std::vector<Line*> blocks;
    blocks.reserve(blocks_.size());
    for (const auto& block : blocks_) blocks.push_back(block.get());
    return blocks;
}

void EntityPool::add_block() {
    const std::size_t entity_lines = kEntitiesPerBlock * lines_per_entity_;
    Line* block =
        blocks_.emplace_back(new Line[entity_lines + lines_for(kEntitiesPerBlock * sizeof(Entity::Rest))]).get();
    for (std::size_t index = kEntitiesPerBlock; index-- > 0;) {
        auto* rest = new (reinterpret_cast<Entity::Rest*>(block + entity_lines) + index) Entity::Rest{.pool = this};
        free_.push_back(new (block + index * lines_per_entity_) Entity(category_, *rest));
    }
}

} // namespace server
} // namespace tutti
