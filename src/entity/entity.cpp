#include "entity/entity.h"

#include "entity/entity_pool.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {

Entity::Entity(Category category, Rest& rest)
    : category(category), rest_offset_(static_cast<std::uint32_t>(reinterpret_cast<std::byte*>(&rest) -
                                                                  reinterpret_cast<std::byte*>(this))) {
    if (has_stripes()) rest.stripes = std::make_unique<Stripes>();
}

std::uint32_t Entity::sum_stripes() const {
    std::uint32_t count = 0;
    for (const Stripe& stripe : *rest().stripes) count += stripe.visitors;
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

void Entity::dispose() { rest().pool->recycle(*this); }

void sort_by_id(Entities& entities) {
    const auto id_of = [](const Ref<Entity>& entity) { return entity->id(); };
    if (!std::ranges::is_sorted(entities, {}, id_of)) std::ranges::sort(entities, {}, id_of);
}

} // namespace server
} // namespace tutti
