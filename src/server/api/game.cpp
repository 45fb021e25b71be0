// `Game`: lookups, prototypes, and what concerns no one entity.
#include "entity/filters.h"
#include "server/api/api_builder.h"
#include "server/properties.h"
#include "server/world/creation.h"
#include "server/world/destruction.h"
#include "server/world/players.h"

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

Directory& directory(const Call& call) { return call.worker.instance.directory; }

template <class Test>
Entities list(const Call& call, Category category, const Test& test) {
    return directory(call).list(call.worker.instance.catalog.of(category), test);
}

void describe_lookups(ApiBuilder& api) {
    for (const Category category :
         {Category::Critter, Category::Item, Category::Map, Category::Location, Category::Player})
        api.method(fmt::format("{0}? Get{0}(ident id)", api.catalog.of(category).name()), "",
                   [category](Call call, Ident id) { return directory(call).find(category, id); });
    api.method("Entity? GetEntity(ident id)", "", [](Call call, Ident id) { return directory(call).find(id); });

    const auto all = [](Category category) {
        return [category](Call call) { return list(call, category, [](const Entity&) { return true; }); };
    };
    const auto of_prototype = [](Category category) {
        return [category](Call call, Name pid) { return list(call, category, HasPrototype{category, pid}); };
    };
    api.method("Critter[] GetCritters(CritterFindType which)", "",
               [](Call call, CritterFindType which) { return list(call, Category::Critter, IsCritter{which}); });
    api.method("Map[] GetMaps()", "", all(Category::Map));
    api.method("Map[] GetMaps(hstring pid)", "", of_prototype(Category::Map));
    api.method("Location[] GetLocations()", "", all(Category::Location));
    api.method("Location[] GetLocations(hstring pid)", "", of_prototype(Category::Location));
    api.method("Item[] GetAllItems(hstring pid)", "", of_prototype(Category::Item));
    api.method("Player[] GetOnlinePlayers()", "Those who are logged in.", all(Category::Player));
}

void describe_prototypes(ApiBuilder& api, const EntityType& type) {
    api.method(fmt::format("Proto{0} GetProto{0}(hstring pid)", type.name()), "Throws `unknown prototype`.",
               [&type](Call, Name pid) { return &type.prototype(pid); });
    api.method(fmt::format("bool CheckProto{}(hstring pid)", type.name()), "Whether there is such a prototype.",
               [&type](Call, Name pid) { return type.find_prototype(pid) != nullptr; });
    ApiBuilder(api.catalog, *type.prototype_info).property("hstring ProtoId", "", [](Prototype& self) {
        return self.id;
    });
}

void describe_property_callbacks(ApiBuilder& api) {
    const std::string setter = api.callback_type(Role::PropertySetter, "");
    const std::string getter = api.callback_type(Role::PropertyGetter, "");
    for (EntityType& type : api.catalog.entity_types) {
        const std::string& keys = type.property_enum->name;
        api.method(fmt::format("void AddPropertySetter({} property, {} handler)", keys, setter),
                   "During module initialisation only.", [&type](Call call, int property, Callback& handler) {
                       add_property_setter(call.worker, type, property, handler);
                   });
        api.method(fmt::format("void SetPropertyGetter({} property, {} handler)", keys, getter),
                   "During module initialisation only.", [&type](Call call, int property, Callback& handler) {
                       set_property_getter(call.worker, type, property, handler);
                   });
    }
}

void describe_utilities(ApiBuilder& api) {
    api.property("nanotime FrameTime", "The time, which stands still during one slice.",
                 [](Call call) { return call.worker.frame_time(); });
    api.method("nanotime GetPrecisionTime()", "", [](Call) { return current_time(); });
    api.method("uint64 GetUnixTime()", "In seconds.", [](Call) { return std::time(nullptr); });
    api.method("int32 Random(int32 min, int32 max)", "Both ends are included.", [](Call call, int least, int most) {
        if (least > most) throw Error(fmt::format("Random({}, {}): min is above max", least, most));
        return std::uniform_int_distribution(least, most)(call.worker.random);
    });
    api.method("void RequestQuit(bool success = true)", "Shuts down once the running slices have ended.",
               [](Call call, bool success) { call.worker.instance.request_quit(success); });
}

void describe_creation(ApiBuilder& api) {
    api.method("Critter CreateCritter(hstring pid, bool forPlayer)", "On the global map.",
               [](Call call, Name pid, bool for_player) { return create_critter(call.worker, pid, for_player); });
    api.method("Location CreateLocation(hstring pid)", "",
               [](Call call, Name pid) { return create_location(call.worker, pid, {}); });
    api.method(
        "Location CreateLocation(hstring pid, hstring[] mapPids)", "",
        [](Call call, Name pid, const std::vector<Name>& maps) { return create_location(call.worker, pid, maps); });
    api.method("void UnloadCritter(Critter cr)", "Ends it without finish events. Needs it and its parent.",
               [](Call call, Entity& critter) { unload(call.worker, critter); });
    for (const char* type : {"Critter", "Item", "Map", "Location", "Entity"})
        api.method(fmt::format("void Destroy{0}({0}? entity)", type), "Needs it and its parent.",
                   [](Call call, Entity* entity) { destroy(call.worker, entity); });
}

void describe_logins(ApiBuilder& api) {
    api.method("Player CreateNotLoggedInPlayer()", "Without a connection: for bots and tests.",
               [](Call call) { return create_player(call.worker); });
    api.method("Player LoginPlayerToTempSession(Player player)", "Needs the player.",
               [](Call call, Entity& player) { return log_in(call.worker, player, false); });
    api.method("Player LoginPlayerToNewRecord(Player player)", "Needs the player.",
               [](Call call, Entity& player) { return log_in(call.worker, player, true); });
    api.method("ident[] GetRegisteredPlayerIds()", "Of those that have a record.", [](Call call) {
        Instance& instance = call.worker.instance;
        const std::scoped_lock lock(instance.records_mutex);
        return std::vector(instance.player_records.begin(), instance.player_records.end());
    });
}

} // namespace

void describe_game(Catalog& catalog) {
    ApiBuilder api(catalog, Category::Game);
    describe_utilities(api);
    describe_lookups(api);
    for (const EntityType& type : catalog.entity_types)
        if (type.prototype_info) describe_prototypes(api, type);
    describe_property_callbacks(api);
    if (!api.is_server()) return;
    describe_creation(api);
    describe_logins(api);
}

} // namespace server
} // namespace tutti
