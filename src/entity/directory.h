#pragma once

#include "entity/entity_pool.h"

namespace tutti {
inline namespace server {

/// Makes entities, keeps them alive until they are destroyed, and finds them by id. Any thread may use it.
///
/// Ids count up, so they index a table, whose pages are reused once they are empty. A lookup takes no lock: it may
/// race to a page or an entity that now serves another id, but both stay readable, and the entity's own id tells.
class Directory {
public:
    explicit Directory(const Catalog& catalog);

    /// Nobody can find it until it is added.
    Ref<Entity> make(const Prototype& prototype) { return pools_[prototype.type.index].make(prototype); }
    Ident new_id() { return {last_id_.fetch_add(1, std::memory_order_relaxed) + 1}; }

    /// One without an id is only kept alive.
    void add(Entity& entity);
    void remove(Entity& entity);

    Ref<Entity> find(Ident id) const;
    Ref<Entity> find(Category category, Ident id) const {
        Ref<Entity> entity = find(id);
        return entity && entity->is(category) ? std::move(entity) : nullptr;
    }

    /// Those that have an id and pass the test, which may read only what is constant, by ascending id.
    template <class Test>
    Entities list(const EntityType& type, const Test& test) {
        Entities found;
        pools_[type.index].for_each([&](Entity& candidate) {
            if (Ref<Entity> entity = find(candidate.id()); entity.get() == &candidate && test(candidate))
                found.push_back(std::move(entity));
        });
        sort_by_id(found);
        return found;
    }

    /// All but `Game`, once no other thread uses it.
    Entities all();

private:
    static constexpr std::int64_t kIdsInPage = 128, kPagesInChapter = 8192, kChapters = 1 << 17;

    struct Page {
        std::array<std::atomic<Entity*>, kIdsInPage> entities{};
        int count = 0;
    };
    using Chapter = std::array<std::atomic<Page*>, kPagesInChapter>;
    using Chapters = std::array<std::atomic<Chapter*>, kChapters>;

    std::atomic<Page*>& page_for(std::int64_t id);

    std::deque<EntityPool> pools_;
    const std::unique_ptr<Chapters> chapters_ = std::make_unique<Chapters>();

    alignas(kCacheLine) std::atomic<std::int64_t> last_id_{0};
    SpinLock writing_;
    std::deque<Chapter> all_chapters_;
    std::deque<Page> all_pages_;
    std::vector<Page*> spare_pages_;
};

} // namespace server
} // namespace tutti
