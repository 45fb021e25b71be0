#pragma once

#include "entity/entity.h"

namespace tutti {
inline namespace server {

class WaitingRoom;

using EntitySet = std::span<Entity* const>;

/// The entities that the entries on one worker's stack own. Each hold belongs to the depth of one entry.
class Cover {
public:
    enum class Answer : std::uint8_t { Granted, Busy, Destroyed };
    /// Whether a request must leave alone what others wait for. One that has waited for its turn need not.
    enum class Manners : std::uint8_t { AfterWaiters, InTurn };

    /// Where the holds of one entry begin.
    struct Level {
        std::uint32_t depth = 0, first_hold = 0;
    };

    Cover(std::size_t worker, WaitingRoom& waiting) : id_(static_cast<std::uint16_t>(worker + 1)), waiting_(waiting) {}

    bool owns(const Entity& entity) const { return entity.lock.holder.load(std::memory_order_relaxed) == id_; }
    /// False for one that is destroyed.
    bool covers(const Entity& entity) const {
        for (const Entity* above = &entity; above; above = above->parent)
            if (owns(*above)) return true;
        return is_world && !entity.is_destroyed();
    }
    /// With their partners, by ascending id.
    Entities owners() const;

    /// Begins the level of a new entry, and returns the level to go back to.
    Level push() { return std::exchange(level_, {level_.depth + 1, static_cast<std::uint32_t>(holds_.size())}); }
    void pop(Level outer) {
        release_own();
        level_ = outer;
    }

    // What follows is about the innermost entry.

    bool has_own() const { return holds_.size() > level_.first_hold; }
    void release_own() {
        if (has_own()) release_unkept();
    }
    /// Replaces its holds by all of `wanted`, or changes nothing. It waits only for a few microseconds.
    Answer replace(EntitySet wanted, Manners manners = Manners::AfterWaiters);
    /// The same without waiting at all.
    Answer try_replace(EntitySet wanted, Manners manners = Manners::AfterWaiters);
    /// Makes an owner of an entity that is covered, or that nobody else knows yet.
    void adopt(Entity& entity) { adopt_at(entity, level_.depth); }

    /// Gives a covered entity another parent, covered too, or none. Every entry that covered it still does.
    void move(Entity& entity, Entity* parent);
    /// Makes both owners for every entry that covered either.
    void pair(Entity& player, Entity& critter);
    /// Marks a covered entity without children as destroyed, and lets go of it.
    void bury(Entity& entity);

    /// While set, everything is covered and nothing is locked. No other worker may run.
    bool is_world = false;

private:
    struct Hold {
        Entity* entity; ///< Null once it is buried.
        std::uint32_t depth;
        bool is_kept = false; ///< Only during `replace`.
    };

    Answer take(Entity& wanted, Manners manners);
    void adopt_at(Entity& entity, std::uint32_t depth);
    std::uint32_t outermost_depth(const Entity& entity) const;
    void release_unkept();

    bool is_visiting(const Entity& entity) const { return !paths_.empty() && paths_.contains(&entity); }
    bool try_own(Entity& entity);
    void disown(Entity& entity);
    bool try_visit(Entity* ancestor);
    void leave(Entity* ancestor);
    void unlock(Entity& entity);
    void end_visit(Entity& ancestor);

    std::uint16_t id_;
    Level level_;
    std::vector<Hold> holds_;
    /// For each entity that it visits, how many children of that one it owns or visits.
    tsl::robin_map<const Entity*, std::uint32_t, MixingHash> paths_;
    WaitingRoom& waiting_;
};

/// What is locked when an entity is asked for: a player's critter stands for both.
inline Entity& anchor_of(Entity& entity) {
    Entity* critter = entity.is(Category::Player) ? entity.parent.load() : nullptr;
    return critter ? *critter : entity;
}

} // namespace server
} // namespace tutti
