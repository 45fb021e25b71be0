#include "entity/entity.h"

#include <algorithm>
#include <new>

#include <fmt/format.h>

namespace tutti {

Entity::Entity(Category category, Rest& rest) : category(category), rest(rest) {
    if (has_stripes()) rest.stripes = std::make_unique<Stripes>();
}

std::uint32_t Entity::sum_stripes() const {
    std::uint32_t count = 0;
    for (const Stripe& stripe : *rest.stripes) count += stripe.visitors;
    return count;
}

std::string Entity::describe() const {
    return id().value == 0 ? type().name() : fmt::format("{} {}", type().name(), id().value);
}

Value Entity::load(const Property& property) {
    if (is_plain(*property.type)) return read_plain(*property.type, plain() + property.slot);
    return state().boxed ? state().boxed[property.slot] : prototype().boxed[property.slot];
}

void Entity::store(const Property& property, Value value) {
    if (is_plain(*property.type)) return write_plain(*property.type, value, plain() + property.slot);
    if (!state().boxed) {
        state().boxed = std::make_unique<Value[]>(type().boxed_count);
        std::ranges::copy(prototype().boxed, state().boxed.get());
    }
    state().boxed[property.slot] = std::move(value);
}

void Entity::copy_properties(Entity& from) {
    for (const Property& property : type().properties)
        if (!property.is_virtual) store(property, from.load(property));
}

bool Entity::is_within(const Entity& ancestor) const {
    for (const Entity* above = this; above; above = above->parent)
        if (above == &ancestor) return true;
    return false;
}

void Entity::dispose() { rest.pool->recycle(*this); }

void sort_by_id(Entities& entities) {
    const auto id_of = [](const Ref<Entity>& entity) { return entity->id(); };
    if (!std::ranges::is_sorted(entities, {}, id_of)) std::ranges::sort(entities, {}, id_of);
}

EntityPool::EntityPool(const EntityType& type)
    : category_(type.category), lines_per_entity_((sizeof(Entity) + type.plain_size + kCacheLine - 1) / kCacheLine) {}

EntityPool::~EntityPool() {
    for (const Block& block : blocks_)
        for (std::size_t index = 0; index < kEntitiesPerBlock; ++index)
            std::launder(reinterpret_cast<Entity*>(&block.lines[index * lines_per_entity_]))->~Entity();
}

Ref<Entity> EntityPool::make(const Prototype& prototype) {
    Entity* entity = take_free();
    entity->rest.prototype = &prototype;
    entity->rest.id.store({}, std::memory_order_relaxed);
    entity->life.store(Life::Alive, std::memory_order_relaxed);
    std::ranges::copy(prototype.plain, entity->plain());
    return entity;
}

Entity* EntityPool::take_free() {
    const std::scoped_lock lock(lock_);
    if (free_.empty()) {
        Block& block = blocks_.emplace_back();
        block.lines = std::make_unique_for_overwrite<Line[]>(kEntitiesPerBlock * lines_per_entity_);
        for (std::size_t index = kEntitiesPerBlock; index-- > 0;) {
            block.rests[index].pool = this;
            free_.push_back(new (&block.lines[index * lines_per_entity_]) Entity(category_, block.rests[index]));
        }
    }
    Entity* entity = free_.back();
    free_.pop_back();
    return entity;
}

void EntityPool::recycle(Entity& entity) {
    entity.state() = {};
    const std::scoped_lock lock(lock_);
    free_.push_back(&entity);
}

} // namespace tutti
