#include "server/world/transfers.h"

#include "core/scoped.h"
#include "server/events.h"
#include "server/world/ownership.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

/// A map and a cell of it, or a critter whose group to join, or neither.
struct Destination {
    Ref<Entity> map;
    MapCell hex;
    Ref<Entity> member;
};

void require_transferable(const Worker& worker, const Entity& critter) {
    require_covered_with_owner(worker, critter);
    if (critter.state().is_in_transfer)
        throw Error(fmt::format("transfers locked: {} is in the middle of a transfer", critter.describe()));
    require_alive(worker, critter);
    worker.require_room_to_nest();
}

/// The handlers of its departure may have taken the destination away, and then it ends up alone on the global map.
void arrive(Worker& worker, Entity& critter, const Destination& destination) {
    if (destination.map && destination.map->life == Life::Alive) {
        join_group(critter, nullptr);
        set_owner(worker, critter, destination.map.get());
        critter.state().hex = destination.hex;
    } else {
        Entity* member = destination.member.get();
        join_group(critter, member && !member->is_destroyed() ? group_of(*member) : nullptr);
        set_owner(worker, critter, nullptr);
        critter.state().hex = {};
    }
    announce_arrival(worker, critter);
}

void transfer(Worker& worker, const Ref<Entity>& critter, const Destination& destination) {
    const Ref<Entity> former_map = owner_of(*critter);
    {
        const Scoped locked(critter->state().is_in_transfer, true);
        // A handler that destroys the map has the critter arrive somewhere else, which it must then leave too.
        while (!critter->state().has_left && !critter->is_destroyed()) announce_departure(worker, *critter);
        if (critter->is_destroyed()) return;
        arrive(worker, *critter, destination);
    }
    announce(worker, worker.instance.builtins.transfer, critter.get(), former_map.get());
}

void announce_crossing(Worker& worker, Entity& critter, const Event& of_map, const Event& of_global_map) {
    if (Entity* map = owner_of(critter))
        announce(worker, of_map, map, &critter);
    else
        announce(worker, of_global_map, &critter);
}

} // namespace

void transfer_to_hex(Worker& worker, Entity& critter, MapCell hex) {
    require_transferable(worker, critter);
    Entity* map = owner_of(critter);
    if (!map) throw Error(fmt::format("{} is on the global map, which has no cells", critter.describe()));
    require_on_map(worker, *map, hex);
    critter.state().hex = hex;
    announce(worker, worker.instance.builtins.transfer, &critter, map);
}

void transfer_to_map(Worker& worker, Entity& critter, Entity& map, MapCell hex) {
    require_transferable(worker, critter);
    require_covered_with_owner(worker, map);
    if (owner_of(critter) == &map) return transfer_to_hex(worker, critter, hex);
    require_alive(worker, map);
    require_on_map(worker, map, hex);
    transfer(worker, &critter, {&map, hex});
}

void transfer_to_global(Worker& worker, Entity& critter, Entity* member) {
    require_transferable(worker, critter);
    if (member) {
        require_alive(worker, *member);
        if (owner_of(*member)) throw Error(fmt::format("{} is on a map, and so in no group", member->describe()));
        if (group_of(*member) == group_of(critter)) return;
    }
    transfer(worker, &critter, {.member = member});
}

void evacuate(Worker& worker, Entity& critter) { transfer(worker, &critter, {}); }

void announce_arrival(Worker& worker, Entity& critter) {
    critter.state().has_left = false;
    announce_crossing(worker, critter, worker.instance.builtins.map_in, worker.instance.builtins.global_map_in);
}

void announce_departure(Worker& worker, Entity& critter) {
    if (std::exchange(critter.state().has_left, true)) return;
    announce_crossing(worker, critter, worker.instance.builtins.map_out, worker.instance.builtins.global_map_out);
}

const std::shared_ptr<Group>& group_of(Entity& critter) {
    if (!critter.state().group && !owner_of(critter)) join_group(critter, std::make_shared<Group>());
    return critter.state().group;
}

void join_group(Entity& critter, std::shared_ptr<Group> group) {
    const Ident id = critter.id();
    if (const std::shared_ptr<Group> former = std::exchange(critter.state().group, group)) {
        const std::scoped_lock lock(former->mutex);
        former->members.erase(std::ranges::lower_bound(former->members, id));
        ++former->revision;
    }
    if (!group) return;
    const std::scoped_lock lock(group->mutex);
    group->members.insert(std::ranges::lower_bound(group->members, id), id);
    ++group->revision;
}

} // namespace server
} // namespace tutti
