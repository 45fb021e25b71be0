#include "server/world/players.h"

#include "server/events.h"
#include "server/world/destruction.h"
#include "server/world/ownership.h"

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

void set_id(Worker& worker, Entity& player, Ident id) {
    worker.instance.directory.remove(player);
    player.set_id(id);
    publish(worker, player);
}

void set_record(Worker& worker, Entity& player, bool has_record) {
    player.state().is_persistent = has_record;
    const std::scoped_lock lock(worker.instance.records_mutex);
    if (has_record)
        worker.instance.player_records.insert(player.id());
    else
        worker.instance.player_records.erase(player.id());
}

void detach_critter(Worker& worker, Entity& player) {
    Entity* critter = player.parent;
    if (!critter) return;
    worker.cover.move(player, nullptr);
    critter->state().controller = nullptr;
}

void require_surroundings(const Worker& worker, const Entity& critter) {
    if (const Entity* map = owner_of(critter)) return require_covered_with_owner(worker, *map);
    if (!critter.state().group) return;
    std::unique_lock lock(critter.state().group->mutex);
    const std::vector<Ident> members = critter.state().group->members;
    lock.unlock();
    for (const Ident id : members)
        if (const Ref<Entity> member = worker.instance.directory.find(Category::Critter, id))
            worker.require_covered(*member);
}

class Logout final : public ServerJob {
public:
    explicit Logout(Entity& player) : player_(&player), wanted_(&player) {}

    EntitySet wanted() const override { return {&wanted_, 1}; }
    void discard() override { delete this; }

    void run(Entry& entry, bool is_granted) override {
        const std::unique_ptr<Logout> self(this);
        if (!is_granted) return;
        Worker& worker = entry.worker;
        if (player_->state().is_logged_in) announce(worker, worker.instance.builtins.logout, player_.get());
        detach_critter(worker, *player_);
        finish(worker, *player_);
    }

private:
    Ref<Entity> player_;
    Entity* wanted_;
};

} // namespace

Ref<Entity> create_player(Worker& worker) {
    require_world(worker);
    Ref<Entity> player = begin_entity(worker, *worker.instance.catalog.of(Category::Player).blank, nullptr);
    publish(worker, *player);
    return player;
}

Ref<Entity> log_in(Worker& worker, Entity& player, bool makes_record) {
    require_alive(worker, player);
    worker.require_room_to_nest();
    if (player.state().is_logged_in) throw Error(fmt::format("{} is already logged in", player.describe()));
    if (player.state().is_disconnected) throw Error("the player has disconnected");

    Ref<Entity> alive(&player);
    set_id(worker, player, worker.instance.directory.new_id());
    player.state().is_logged_in = true;
    if (makes_record) set_record(worker, player, true);
    if (announce(worker, worker.instance.builtins.login, &player, static_cast<Entity*>(nullptr)) !=
        EventResult::StopChain)
        return alive;

    set_record(worker, player, false);
    player.state().is_logged_in = false;
    set_id(worker, player, {});
    disconnect(worker, player);
    throw Error("the login was refused: Game.OnPlayerLogin ended in StopChain");
}

void disconnect(Worker& worker, Entity& player) {
    if (!std::exchange(player.state().is_disconnected, true))
        worker.instance.scheduler.post(worker.index, *new Logout(player));
}

void switch_critter(Worker& worker, Entity& player, Entity* critter) {
    require_alive(worker, player);
    const Ref<Entity> former = player.parent.load();
    if (critter) {
        require_alive(worker, *critter);
        require_surroundings(worker, *critter);
        if (!critter->state().is_for_player)
            throw Error(fmt::format("{} is not ControlledByPlayer", critter->describe()));
        if (critter->state().controller && critter->state().controller != &player)
            throw Error(fmt::format("another player controls {}", critter->describe()));
    }
    if (critter == former.get()) return;
    worker.require_room_to_nest();

    detach_critter(worker, player);
    if (critter) {
        worker.cover.pair(player, *critter);
        critter->state().controller = &player;
    }
    announce(worker, worker.instance.builtins.critter_switched, &player, critter, former.get());
}

} // namespace server
} // namespace tutti
