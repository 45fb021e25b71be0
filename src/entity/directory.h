#pragma once

#include "entity/entity.h"

namespace tutti {

/// Makes entities, keeps them alive until they are destroyed, and finds them by id. Any thread may use it.
class Directory {
public:
    explicit Directory(const Catalog& catalog);

    /// Nobody can find it until it is added.
    Ref<Entity> make(const Prototype& prototype) { return pools_[prototype.type.index].make(prototype); }
    Ident new_id() { return {last_id_.fetch_add(1, std::memory_order_relaxed) + 1}; }

    /// One without an id is only kept alive.
    void add(Entity& entity);
    void remove(Entity& entity);

    Ref<Entity> find(Category category, Ident id);
    Ref<Entity> find(Ident id);

    /// Those that have an id and pass the test, which may read only what is constant, by ascending id.
    template <class Test>
    Entities list(Category category, const Test& test) {
        Entities found;
        for (Shard& shard : shards_[static_cast<std::size_t>(category)]) {
            const std::scoped_lock lock(shard.lock);
            for (const auto& [key, entity] : shard.entities)
                if (key > 0 && test(*entity)) found.push_back(entity);
        }
        sort_by_id(found);
        return found;
    }

    /// Empties it, once no other thread uses it.
    Entities take_all();

private:
    static constexpr std::size_t kShards = 64;
    static constexpr std::size_t kCategories = static_cast<std::size_t>(Category::Game);

    struct alignas(kCacheLine) Shard {
        SpinLock lock;
        tsl::robin_map<std::int64_t, Ref<Entity>, MixingHash> entities;
    };

    static std::int64_t key_of(const Entity& entity);
    Shard& shard_of(Category category, std::int64_t key);

    std::deque<EntityPool> pools_;
    std::array<std::array<Shard, kShards>, kCategories> shards_;
    alignas(kCacheLine) std::atomic<std::int64_t> last_id_{0};
};

} // namespace tutti
