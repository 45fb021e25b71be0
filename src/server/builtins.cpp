#include "server/builtins.h"

namespace tutti {
inline namespace server {
namespace {

const Event& game_event(Catalog& catalog, std::string_view name) {
    return *catalog.of(Category::Game).find_event(name);
}

} // namespace

Builtins::Builtins(Catalog& catalog)
    : count(*catalog.of(Category::Item).find_property("Count")),
      stackable(*catalog.of(Category::Item).find_property("Stackable")),
      map_size(*catalog.of(Category::Map).find_property("Size")), init(game_event(catalog, "OnInit")),
      generate_world(game_event(catalog, "OnGenerateWorld")), start(game_event(catalog, "OnStart")),
      finish(game_event(catalog, "OnFinish")), login(game_event(catalog, "OnPlayerLogin")),
      logout(game_event(catalog, "OnPlayerLogout")), critter_switched(game_event(catalog, "OnPlayerCritterSwitched")),
      global_map_in(game_event(catalog, "OnGlobalMapCritterIn")),
      global_map_out(game_event(catalog, "OnGlobalMapCritterOut")), map_in(game_event(catalog, "OnMapCritterIn")),
      map_out(game_event(catalog, "OnMapCritterOut")), transfer(game_event(catalog, "OnCritterTransfer")),
      unload(game_event(catalog, "OnCritterUnload")) {
    for (const Category category : {Category::Location, Category::Map, Category::Critter, Category::Item}) {
        EntityType& type = catalog.of(category);
        lifecycles[static_cast<std::size_t>(category)] = {
            type.find_property("InitScript"), &game_event(catalog, "On" + type.name() + "Init"),
            &game_event(catalog, "On" + type.name() + "Finish"), type.find_event("OnFinish")};
    }
}

} // namespace server
} // namespace tutti
