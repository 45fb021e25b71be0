// To own an entity is to be its `holder` and a visitor of each of its ancestors. A holder checks that the entity has
// no visitors, and a visitor that the ancestor has no holder. Each writes before it reads, so of two that conflict at
// least one sees the other and steps back. Nobody waits while holding what another may wait for, hence no deadlock.
//
// An entity changes parent only under its holder, with no other visitor. So the path that is climbed stays as it is.
#include "server/cover.h"

#include "core/check.h"
#include "server/waiting_room.h"

#include <algorithm>

namespace tutti {
inline namespace server {

Entities Cover::owners() const {
    Entities found;
    for (const Hold& hold : holds_) {
        if (!hold.entity) continue;
        found.emplace_back(hold.entity);
        Entity* partner =
            hold.entity->is(Category::Player) ? hold.entity->parent.load() : hold.entity->state().controller;
        if (partner && !owns(*partner)) found.emplace_back(partner);
    }
    sort_by_id(found);
    return found;
}

Cover::Answer Cover::replace(EntitySet wanted, Manners manners) {
    // A holder is always running, and most slices are shorter than suspending would take.
    for (Backoff backoff;; backoff.wait()) {
        const Answer answer = try_replace(wanted, manners);
        if (answer != Answer::Busy || backoff.is_spent()) return answer;
    }
}

Cover::Answer Cover::try_replace(EntitySet wanted, Manners manners) {
    const std::size_t old_count = holds_.size();
    Answer answer = Answer::Granted;
    for (auto next = wanted.begin(); next != wanted.end() && answer == Answer::Granted; ++next)
        answer = take(**next, manners);

    if (answer != Answer::Granted) {
        for (std::size_t index = level_.first_hold; index < holds_.size(); ++index)
            holds_[index].is_kept = index < old_count;
        if (std::ranges::any_of(wanted, &Entity::is_destroyed)) answer = Answer::Destroyed;
    }
    release_unkept();
    return answer;
}

Cover::Answer Cover::take(Entity& wanted, Manners manners) {
    Entity& entity = anchor_of(wanted);
    if (!owns(entity)) {
        // Looking first keeps a request that cannot succeed from disturbing others.
        const auto in_the_way = manners == Manners::InTurn ? 0 : EntityLock::Itself | EntityLock::Below;
        bool is_free = entity.lock.holder == 0 && (entity.lock.wanted & in_the_way) == 0;
        bool is_covered = false;
        for (const Entity* above = entity.parent; above && !is_covered; above = above->parent) {
            is_covered = owns(*above);
            is_free &= above->lock.holder == 0 && (above->lock.wanted & in_the_way & EntityLock::Itself) == 0;
        }
        if (is_covered)
            adopt(entity);
        else if (!is_free || !try_own(entity))
            return Answer::Busy;
    }
    if (&anchor_of(wanted) != &entity || wanted.is_destroyed()) return Answer::Busy;
    if (entity.lock.hold >= level_.first_hold) holds_[entity.lock.hold].is_kept = true;
    return Answer::Granted;
}

void Cover::release_unkept() {
    std::uint32_t count = level_.first_hold;
    for (std::size_t index = count; index < holds_.size(); ++index) {
        const auto [entity, depth, is_kept] = holds_[index];
        if (!entity) continue;
        if (is_kept || depth < level_.depth) {
            entity->lock.hold = count;
            holds_[count++] = {entity, depth};
        } else {
            disown(*entity);
        }
    }
    holds_.resize(count);
}

void Cover::adopt_at(Entity& entity, std::uint32_t depth) {
    if (is_world || entity.is_under_game) return;
    // Whoever is in the way is about to find that it is covered, and to step back.
    for (Backoff backoff; !owns(entity) && !try_own(entity);) backoff.wait();
    Hold& hold = holds_[entity.lock.hold];
    hold.depth = std::min(hold.depth, depth);
}

std::uint32_t Cover::outermost_depth(const Entity& entity) const {
    std::uint32_t depth = level_.depth;
    for (const Entity* above = &entity; above; above = above->parent)
        if (owns(*above) && !above->is(Category::Game)) depth = std::min(depth, holds_[above->lock.hold].depth);
    return depth;
}

void Cover::move(Entity& entity, Entity* parent) {
    if (is_world || entity.is_under_game) return entity.parent.store(parent);
    adopt_at(entity, outermost_depth(entity));
    for (Backoff backoff; !try_visit(parent);) backoff.wait();
    leave(entity.parent.exchange(parent));
    if (entity.lock.wanted != 0) waiting_.reconsider(entity, id_ - 1U);
}

void Cover::pair(Entity& player, Entity& critter) {
    const std::uint32_t depth = std::min(outermost_depth(player), outermost_depth(critter));
    adopt_at(critter, depth);
    adopt_at(player, depth);
    move(player, &critter);
}

void Cover::bury(Entity& entity) {
    move(entity, nullptr);
    entity.life = Life::Destroyed;
    if (!owns(entity)) return;
    holds_[entity.lock.hold].entity = nullptr;
    while (has_own() && !holds_.back().entity) holds_.pop_back();
    entity.lock.holder = 0;
    if (entity.lock.wanted != 0) waiting_.reconsider(entity, id_ - 1U);
}

bool Cover::try_own(Entity& entity) {
    std::uint16_t nobody = 0;
    if (!entity.lock.holder.compare_exchange_strong(nobody, id_)) return false;
    const bool is_on_path = is_visiting(entity);
    if (entity.count_visitors() != (is_on_path ? 1 : 0) || !(is_on_path || try_visit(entity.parent)))
        return unlock(entity), false;
    entity.lock.hold = static_cast<std::uint32_t>(holds_.size());
    holds_.push_back({&entity, level_.depth});
    return true;
}

void Cover::disown(Entity& entity) {
    if (!is_visiting(entity)) leave(entity.parent);
    unlock(entity);
}

bool Cover::try_visit(Entity* ancestor) {
    if (!ancestor || paths_[ancestor]++ > 0) return true;
    ++ancestor->visitors_for(id_);
    const std::uint16_t holder = ancestor->lock.holder;
    if (holder == id_ || (holder == 0 && try_visit(ancestor->parent))) return true;
    paths_.erase(ancestor);
    return end_visit(*ancestor), false;
}

void Cover::leave(Entity* ancestor) {
    if (!ancestor) return;
    const auto path = paths_.find(ancestor);
    TUTTI_ASSERT(path != paths_.end(), "a cover visits every ancestor of what it owns");
    if (--path.value() > 0) return;
    paths_.erase(path);
    // From the top down, so that the path holds still until it is left.
    if (!owns(*ancestor)) leave(ancestor->parent);
    end_visit(*ancestor);
}

void Cover::unlock(Entity& entity) {
    entity.lock.holder = 0;
    if (entity.lock.wanted != 0) waiting_.wake_for(entity, id_ - 1U);
}

void Cover::end_visit(Entity& ancestor) {
    --ancestor.visitors_for(id_);
    if ((ancestor.lock.wanted & EntityLock::Itself) != 0) waiting_.wake_for(ancestor, id_ - 1U);
}

} // namespace server
} // namespace tutti
