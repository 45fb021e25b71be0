// The built-in members of players, critters, maps and locations, and those of all entities.
#include "entity/filters.h"
#include "reflect/declared.h"
#include "server/api/api_builder.h"
#include "server/world/creation.h"
#include "server/world/ownership.h"
#include "server/world/players.h"
#include "server/world/transfers.h"

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

Ident owner_id(Covered call) {
    const Entity* owner = owner_of(call.self);
    return owner ? owner->id() : Ident();
}

void describe_entity(ApiBuilder api) {
    api.property("ident Id", "Needs no cover.", [](Entity& self) { return self.id(); });
    api.property("hstring ProtoId", "Needs no cover.", [](Entity& self) { return self.prototype().id; });
    api.property("bool IsDestroying", "Needs no cover.", [](Entity& self) { return self.life != Life::Alive; });
    api.property("bool IsDestroyed", "Needs no cover.", [](Entity& self) { return self.is_destroyed(); });
    if (!api.is_server()) return;
    api.method("bool IsPersistent()", "Whether it or an ancestor is marked so.",
               [](Covered call) { return is_persistent(call.self); });
    api.method("void MakePersistent(bool persistent)", "Throws on a Player.", [](Covered call, bool persistent) {
        if (call.self.is(Category::Player)) throw Error("MakePersistent is not for a Player, whose login decides that");
        call.self.state().is_persistent = persistent;
    });
}

void describe_init_scripts(ApiBuilder api) {
    api.method(
        fmt::format("void SetupScript({} function)",
                    api.callback_type(Role::None, api.type.name,
                                      {parse_signature(fmt::format("void F({} entity, bool firstTime)", api.type.name),
                                                       api.catalog.types)})),
        "Calls it now, and stores its name in `InitScript`.",
        [](Call call, Callback& function) { set_up_script(call.worker, call.self, function); });
    api.method("void SetupScriptEx(hstring name)", "The same, by name.", [](Covered call, Name name) {
        set_up_script(call.worker, call.self, find_init_script(call.worker, call.self, name.text()));
    });
}

void describe_player(ApiBuilder api) {
    api.property("string Name", "",
                 [](Covered call) { return call.self.state().player_name ? *call.self.state().player_name : ""; });
    api.property("bool LoggedIn", "", [](Covered call) { return call.self.state().is_logged_in; });
    api.method("Critter? GetControlledCritter()", "", [](Covered call) { return call.self.parent.load(); });
    if (!api.is_server()) return;
    api.method("void SetName(string name)", "", [](Covered call, std::string_view name) {
        call.self.state().player_name = std::make_unique<std::string>(name);
    });
    api.method("void Disconnect()", "A later job logs the player out.",
               [](Covered call) { disconnect(call.worker, call.self); });
    api.method("void SwitchCritter(Critter? cr)", "Also needs the critter, and its map and location or its group.",
               [](Call call, Entity* critter) { switch_critter(call.worker, call.self, critter); });
}

void describe_group(ApiBuilder& api) {
    // Written out, since a typed native cannot change an argument.
    api.add_method("ident[] GetGlobalMapCritterIds(uint64& revision)", "Its group; empty and 0 on a map.").invoke =
        [](void* object, std::span<Value> arguments) {
            Group* group = group_of(Covered(*static_cast<Object*>(object)).self).get();
            if (!group) return arguments[0] = 0, Value(Table());
            const std::scoped_lock lock(group->mutex);
            arguments[0] = group->revision;
            return ValueTraits<std::vector<Ident>>::to(group->members);
        };
}

void describe_critter(ApiBuilder api) {
    api.property("ident MapId", "`ZERO_IDENT` on the global map.", owner_id);
    api.property("mpos Hex", "", [](Covered call) { return call.self.state().hex; });
    api.property("mdir Dir", "", [](Covered call) { return call.self.state().direction; });
    api.property("bool ControlledByPlayer", "", [](Covered call) { return call.self.state().is_for_player; });
    api.method("Map? GetMap()", "", [](Covered call) { return owner_of(call.self); });
    if (!api.is_server()) return;
    api.method("Player? GetPlayer()", "", [](Covered call) { return call.self.state().controller; });
    describe_group(api);
    api.method("void TransferToHex(mpos hex)", "Also needs its map.",
               [](Call call, MapCell hex) { transfer_to_hex(call.worker, call.self, hex); });
    api.method("void TransferToMap(Map map, mpos hex)", "Also needs its map, the target map and that map's location.",
               [](Call call, Entity& map, MapCell hex) { transfer_to_map(call.worker, call.self, map, hex); });
    api.method("void TransferToGlobal()", "Into a new group. Also needs its map.",
               [](Call call) { transfer_to_global(call.worker, call.self, nullptr); });
    api.method("void TransferToGlobalGroup(Critter member)", "Also needs its map and the member.",
               [](Call call, Entity& member) { transfer_to_global(call.worker, call.self, &member); });
}

void describe_map(ApiBuilder api) {
    api.property("ident LocId", "", owner_id);
    api.method("Location GetLocation()", "", [](Covered call) { return owner_of(call.self); });
    api.method("Critter[] GetCritters(CritterFindType which)", "",
               [](Covered call, CritterFindType which) { return call.self.children_if(IsCritter{which}); });
    if (!api.is_server()) return;
    api.method("Critter AddCritter(hstring pid, mpos hex, mdir dir)", "",
               [](Call call, Name pid, MapCell hex, Direction direction) {
                   return add_critter(call.worker, call.self, pid, hex, direction);
               });
}

void describe_location(ApiBuilder api) {
    api.method("Map[] GetMaps()", "", [](Covered call) { return call.self.children(Category::Map); });
    api.method("Map GetMapByIndex(int32 index)", "", [](Covered call, int index) {
        const Entities maps = call.self.children(Category::Map);
        if (index < 0 || index >= std::ssize(maps))
            throw Error(fmt::format("index {} is out of range: the location has {} maps", index, maps.size()));
        return maps[static_cast<std::size_t>(index)];
    });
    if (!api.is_server()) return;
    api.method("Map AddMap(hstring pid)", "", [](Call call, Name pid) { return add_map(call.worker, call.self, pid); });
}

} // namespace

void describe_entities(Catalog& catalog) {
    describe_entity({catalog, catalog.entity});
    describe_player({catalog, Category::Player});
    describe_critter({catalog, Category::Critter});
    describe_map({catalog, Category::Map});
    describe_location({catalog, Category::Location});
    if (catalog.side != Side::Server) return;
    for (const Category category : {Category::Location, Category::Map, Category::Critter, Category::Item})
        describe_init_scripts({catalog, category});
}

} // namespace server
} // namespace tutti
