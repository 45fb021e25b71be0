// Counts change first and reactions run last, so no handler finds an item missing, or in two places.
#include "server/world/items.h"

#include "entity/filters.h"
#include "server/properties.h"
#include "server/world/creation.h"
#include "server/world/destruction.h"
#include "server/world/ownership.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

constexpr std::int64_t kLargestCount = std::numeric_limits<std::int32_t>::max();
constexpr int kMostItemsAtOnce = 100'000;

int count_of(const Worker& worker, Entity& item) {
    return ValueTraits<int>::from(item.load(worker.instance.builtins.count));
}

void add_to_count(const Worker& worker, Entity& item, int more) {
    const std::int64_t count = std::int64_t{count_of(worker, item)} + more;
    if (count > kLargestCount) throw Error(fmt::format("a stack holds at most {} items", kLargestCount));
    item.store(worker.instance.builtins.count, count);
}

void react_to_count(Worker& worker, Entity& item) { react_to_change(worker, item, worker.instance.builtins.count); }

void require_count(int count) {
    if (count < 1) throw Error(fmt::format("a count of items is at least 1, not {}", count));
}

void require_place(const Worker& worker, const ItemPlace& place, int height = 1) {
    require_can_own(worker, place.holder, height);
    if (place.holder.is(Category::Map)) require_on_map(worker, place.holder, place.hex);
}

int height_of(const Entity& entity) {
    int below = 0;
    for (const Entity* child : entity.state().children) below = std::max(below, height_of(*child));
    return below + 1;
}

/// The stack that more of a prototype would merge into there, or null.
Ref<Entity> find_stack(const Worker& worker, const Entity& holder, const Prototype& prototype) {
    if (holder.is(Category::Map) || !prototype.get(worker.instance.builtins.stackable).as<bool>()) return {};
    Entity* oldest = nullptr;
    for (Entity* child : holder.state().children)
        if (&child->prototype() == &prototype && child->life == Life::Alive && (!oldest || child->id() < oldest->id()))
            oldest = child;
    return oldest;
}

/// Not yet initialised. It has the properties of `model`, if there is one.
Ref<Entity> make_item(Worker& worker, const ItemPlace& place, const Prototype& prototype, int count, Entity* model) {
    Ref<Entity> item = begin_entity(worker, prototype, &place.holder);
    if (model) item->copy_properties(*model);
    item->store(worker.instance.builtins.count, count);
    item->state().hex = place.hex;
    publish(worker, *item);
    return item;
}

Ref<Entity> move_part(Worker& worker, Entity& item, int count, const ItemPlace& place, Ref<Entity> stack) {
    if (stack) add_to_count(worker, *stack, count);
    add_to_count(worker, item, -count);
    Ref<Entity> moved = stack ? stack : make_item(worker, place, item.prototype(), count, &item);
    react_to_count(worker, item);
    if (stack)
        react_to_count(worker, *stack);
    else
        initialise(worker, *moved);
    return moved;
}

void merge(Worker& worker, Entity& item, Entity& stack) {
    add_to_count(worker, stack, count_of(worker, item));
    for (const Ref<Entity>& content : item.children(Category::Item)) set_owner(worker, *content, &stack);
    finish(worker, item);
    react_to_count(worker, stack);
}

} // namespace

Ref<Entity> add_item(Worker& worker, const ItemPlace& place, Name prototype_id, int count) {
    require_place(worker, place);
    require_count(count);
    const Prototype& prototype = worker.instance.catalog.of(Category::Item).prototype(prototype_id);
    const bool is_stackable = prototype.get(worker.instance.builtins.stackable).as<bool>();
    if (!is_stackable && count > kMostItemsAtOnce)
        throw Error(fmt::format("one call adds at most {} items that do not stack", kMostItemsAtOnce));

    const Ref<Entity> holder(&place.holder);
    Ref<Entity> item = find_stack(worker, *holder, prototype);
    if (item) {
        add_to_count(worker, *item, count);
        react_to_count(worker, *item);
        require_exists(*item);
        return item;
    }
    for (int left = is_stackable ? 1 : count; left > 0; --left) {
        require_exists(*holder);
        item = make_item(worker, place, prototype, is_stackable ? count : 1, nullptr);
        initialise(worker, *item);
        require_exists(*item);
    }
    return item;
}

Ref<Entity> move_item(Worker& worker, Entity& item, std::optional<int> count, const ItemPlace& place) {
    require_covered_with_owner(worker, item);
    require_alive(worker, item);
    if (count) require_count(*count);
    const bool is_whole = !count || *count >= count_of(worker, item);
    require_place(worker, place, is_whole ? height_of(item) : 1);
    if (place.holder.is_within(item))
        throw Error(fmt::format("cannot move {} into itself or its own contents", item.describe()));
    if (holds_destroying(worker, item))
        throw Error(fmt::format("cannot move {} while something inside it is being destroyed", item.describe()));
    if (item.parent == &place.holder && !place.holder.is(Category::Map)) return &item;

    const Ref<Entity> alive(&item), holder(&place.holder);
    Ref<Entity> moved = find_stack(worker, *holder, item.prototype());
    if (!is_whole) {
        moved = move_part(worker, item, *count, place, std::move(moved));
    } else if (moved) {
        merge(worker, item, *moved);
    } else {
        set_owner(worker, item, holder.get());
        item.state().hex = place.hex;
        moved = &item;
    }
    return moved->parent == holder.get() && moved->state().hex == place.hex ? moved : nullptr;
}

void destroy_item(Worker& worker, Entity* item, int count) {
    if (!item || item->life != Life::Alive) return;
    require_covered_with_owner(worker, *item);
    require_count(count);
    if (count >= count_of(worker, *item)) return destroy(worker, item);
    worker.require_room_to_nest();
    add_to_count(worker, *item, -count);
    react_to_count(worker, *Ref(item));
}

void destroy_items(Worker& worker, Entity& critter, Name prototype, std::optional<int> count) {
    if (count) require_count(*count);
    const Ref<Entity> alive(&critter);
    for (const Ref<Entity>& item : critter.children_if(HasPrototype{Category::Item, prototype})) {
        if (item->parent != &critter || item->life != Life::Alive) continue;
        const int had = count_of(worker, *item);
        destroy_item(worker, item.get(), count.value_or(had));
        if (count && (*count -= had) <= 0) return;
    }
}

int count_items(const Worker& worker, const Entity& holder, Name prototype) {
    std::int64_t count = 0;
    for (Entity* child : holder.state().children)
        if (HasPrototype{Category::Item, prototype}(*child)) count += count_of(worker, *child);
    return static_cast<int>(std::min(count, kLargestCount));
}

ItemOwnership ownership_of(const Entity& item) {
    const Entity* holder = item.parent;
    if (!holder) return ItemOwnership::Nowhere;
    if (holder->is(Category::Map)) return ItemOwnership::MapHex;
    return holder->is(Category::Critter) ? ItemOwnership::CritterInventory : ItemOwnership::ItemContainer;
}

} // namespace server
} // namespace tutti
