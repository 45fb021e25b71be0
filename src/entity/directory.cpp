#include "entity/directory.h"

#include <algorithm>

namespace tutti {

Directory::Directory(const Catalog& catalog) {
    for (const EntityType& type : catalog.entity_types) pools_.emplace_back(type);
}

std::int64_t Directory::key_of(const Entity& entity) {
    const std::int64_t id = entity.id().value;
    return id != 0 ? id : -static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(&entity) / kCacheLine);
}

Directory::Shard& Directory::shard_of(Category category, std::int64_t key) {
    return shards_[static_cast<std::size_t>(category)][static_cast<std::uint64_t>(key) % kShards];
}

void Directory::add(Entity& entity) {
    const std::int64_t key = key_of(entity);
    Shard& shard = shard_of(entity.category, key);
    const std::scoped_lock lock(shard.lock);
    shard.entities.emplace(key, &entity);
}

void Directory::remove(Entity& entity) {
    const std::int64_t key = key_of(entity);
    Shard& shard = shard_of(entity.category, key);
    const std::scoped_lock lock(shard.lock);
    shard.entities.erase(key);
}

Ref<Entity> Directory::find(Category category, Ident id) {
    if (id.value <= 0) return {};
    Shard& shard = shard_of(category, id.value);
    const std::scoped_lock lock(shard.lock);
    const auto found = shard.entities.find(id.value);
    return found == shard.entities.end() ? nullptr : found->second;
}

Ref<Entity> Directory::find(Ident id) {
    for (const Category category :
         {Category::Critter, Category::Item, Category::Inner, Category::Map, Category::Player, Category::Location})
        if (Ref<Entity> entity = find(category, id)) return entity;
    return {};
}

Entities Directory::take_all() {
    Entities taken;
    for (auto& category : shards_)
        for (Shard& shard : category) {
            for (auto next = shard.entities.begin(); next != shard.entities.end(); ++next)
                taken.push_back(std::move(next.value()));
            shard.entities.clear();
        }
    // The order of memory is several times quicker to go through than that of hashes.
    std::ranges::sort(taken, {}, &Ref<Entity>::get);
    return taken;
}

} // namespace tutti
