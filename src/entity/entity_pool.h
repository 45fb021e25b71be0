#pragma once

#include "entity/entity.h"

namespace tutti {
inline namespace server {

/// The memory of the entities of one type. Any thread may use it.
class EntityPool {
public:
    explicit EntityPool(const EntityType& type);
    ~EntityPool();

    /// With the prototype's values and no id.
    Ref<Entity> make(const Prototype& prototype);
    void recycle(Entity& entity);

    /// Visits every place for an entity, whether it is in use or not.
    template <class Visit>
    void for_each(const Visit& visit) {
        for (Line* block : blocks())
            for (std::size_t index = 0; index < kEntitiesPerBlock; ++index) visit(entity_in(block, index));
    }

private:
    struct alignas(kCacheLine) Line {
        std::byte bytes[kCacheLine];
    };
    /// A block has its entities side by side, and then their rests.
    static constexpr std::size_t kEntitiesPerBlock = 64;

    Entity& entity_in(Line* block, std::size_t index) const {
        return *std::launder(reinterpret_cast<Entity*>(block + index * lines_per_entity_));
    }
    std::vector<Line*> blocks();
    void add_block();

    Category category_;
    std::size_t lines_per_entity_;
    SpinLock lock_;
    std::vector<std::unique_ptr<Line[]>> blocks_;
    std::vector<Entity*> free_;
};

} // namespace server
} // namespace tutti
