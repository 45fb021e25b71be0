#pragma once

#include "core/cache_line.h"
#include "core/spin.h"
#include "entity/catalog.h"

#include <mutex>

#include <tsl/robin_map.h>

namespace tutti {
inline namespace server {

class Entity;
class EntityPool;
class TimeEvent;

using Entities = std::vector<Ref<Entity>>;
void sort_by_id(Entities& entities);

struct Subscription {
    Ref<Callback> handler;
    EventPriority priority = EventPriority::Normal;
};
/// In the order in which they run.
using Subscriptions = std::vector<Subscription>;

/// An entity's time events, oldest first, linked through themselves.
struct TimeEventList {
    TimeEvent *first = nullptr, *last = nullptr;
    /// Made when a long list is first searched.
    std::unique_ptr<tsl::robin_map<std::uint32_t, TimeEvent*, MixingHash>> by_id;
};

/// What scripts have registered on an entity. Some of it may be undone without a cover, so it has a lock.
struct Registrations {
    TimeEventList time_events;
    /// By event. A dispatch shares the list that it walks, and a change then makes a new one.
    std::vector<std::shared_ptr<Subscriptions>> subscriptions;
};

/// Critters that travel together on the global map. Each is covered on its own, so the group has a lock.
struct Group {
    std::mutex mutex;
    std::vector<Ident> members; ///< Ascending.
    std::uint64_t revision = 0;
};

enum class Life : std::uint8_t { Alive, Destroying, Destroyed };

/// What a new entity starts without. It belongs to whoever covers the entity.
struct EntityState {
    std::vector<Entity*> children; ///< In no order.
    std::uint32_t place = 0;       ///< Among its parent's children.
    MapCell hex;
    Direction direction;
    bool is_persistent = false;
    bool is_initialised = false;
    bool is_for_player = false;
    bool is_in_transfer = false;
    bool has_left = false; ///< A critter's `Out` event has fired, and no `In` since.
    bool is_logged_in = false;
    bool is_disconnected = false;
    Entity* controller = nullptr;
    const Holding* holding = nullptr;
    std::shared_ptr<Group> group;
    std::unique_ptr<std::string> player_name;
    std::unique_ptr<Value[]> boxed; ///< Null while all are still the prototype's.
};

/// What covers are made of. Only Cover and WaitingRoom use it.
struct EntityLock {
    enum Wanted : std::uint8_t { Itself = 1, Below = 2 };

    std::atomic<std::uint16_t> holder{0};   ///< The Cover that owns it, from 1.
    std::atomic<std::uint8_t> wanted{0};    ///< What jobs wait for.
    std::atomic<std::uint32_t> visitors{0}; ///< How many Covers own something below it, unless it has stripes.
    std::uint32_t hold = 0;                 ///< Its place in its holder's list.
};

/// An entity, or `Game`. It holds just what every job touches, and its plain properties follow it in memory, so that
/// locking it and using its first properties takes one cache line.
///
/// Any thread may read what is atomic. Its memory stays an Entity of the same type for as long as the server lives,
/// so a thread that has raced to a stale `parent` still reads a lock.
class Entity final : public Object {
public:
    /// Every job on a map counts itself in, so workers get a cache line each for that.
    struct alignas(kCacheLine) Stripe {
        std::atomic<std::uint32_t> visitors{0};
    };
    using Stripes = std::array<Stripe, 16>;

    /// The rest of an entity, which lies nearby.
    struct Rest {
        const Prototype* prototype = nullptr;
        /// A bit for each event that may have a subscription, so that firing most of them takes no lock.
        std::atomic<std::uint64_t> subscribed_events{0};
        Registrations registrations;
        EntityPool* pool = nullptr;
        std::unique_ptr<Stripes> stripes;
        EntityState state;
    };

    Entity(Category category, Rest& rest);
    ~Entity() override = default;

    Rest& rest() const { return *reinterpret_cast<Rest*>(reinterpret_cast<std::uintptr_t>(this) + rest_offset_); }
    Ident id() const { return id_.load(std::memory_order_acquire); }
    void set_id(Ident id) { id_.store(id, std::memory_order_release); }
    const Prototype& prototype() const { return *rest().prototype; }
    const EntityType& type() const { return prototype().type; }
    const TypeInfo* type_info() const override { return type().info; }
    EntityState& state() const { return rest().state; }
    bool is(Category wanted) const { return category == wanted; }
    bool is_destroyed() const { return life == Life::Destroyed; }
    /// "Critter 12"
    std::string describe() const;

    std::byte* plain() { return reinterpret_cast<std::byte*>(this + 1); }
    /// The stored value: no check is made and no callback runs.
    Value load(const Property& property);
    void store(const Property& property, Value value);
    void copy_properties(Entity& from);

    /// By ascending id.
    template <class Test>
    Entities children_if(const Test& test) const {
        Entities found;
        for (Entity* child : state().children)
            if (test(*child)) found.emplace_back(child);
        sort_by_id(found);
        return found;
    }
    Entities children(Category wanted) const {
        return children_if([wanted](const Entity& child) { return child.is(wanted); });
    }
    bool is_within(const Entity& ancestor) const;

    std::atomic<std::uint32_t>& visitors_for(std::uint16_t cover) {
        return has_stripes() ? (*rest().stripes)[cover % rest().stripes->size()].visitors : lock.visitors;
    }
    std::uint32_t count_visitors() const { return has_stripes() ? sum_stripes() : lock.visitors.load(); }

    // In this order they leave no gaps.
    std::atomic<Life> life{Life::Destroyed};
    const Category category;
    bool is_under_game = false; ///< The game lock covers it, and no Cover does.
    SpinLock registrations_lock;
    /// Its owner. A player's is the critter that it controls, which is what makes a cover of one reach the other.
    std::atomic<Entity*> parent{nullptr};
    EntityLock lock;

private:
    bool has_stripes() const { return is(Category::Map) || is(Category::Location); }
    std::uint32_t sum_stripes() const;
    void dispose() override;

    std::uint32_t rest_offset_;
    std::atomic<Ident> id_{};
};

} // namespace server
} // namespace tutti
