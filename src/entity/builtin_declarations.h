// The stored properties and the events that every project has, declared as a project would declare them.
#pragma once

#include <string_view>

namespace tutti {
inline namespace server {

inline constexpr std::string_view kBuiltinDeclarations[] = {
    "Enum CritterStateAnim None",
    "Enum CritterActionAnim None",

    "Property Item Common int32 Count Mutable PublicSync Persistent",
    "Property Item Common bool Stackable",
    "Property Map Common msize Size",
    "Property Location Server hstring InitScript Mutable Persistent",
    "Property Map Server hstring InitScript Mutable Persistent",
    "Property Critter Server hstring InitScript Mutable Persistent",
    "Property Item Server hstring InitScript Mutable Persistent",

    "Event Server Game OnInit()",
    "Event Server Game OnGenerateWorld()",
    "Event Common Game OnStart()",
    "Event Common Game OnFinish()",
    "Event Server Game OnPlayerLogin(Player player, Player? notLoggedInPlayer)",
    "Event Server Game OnPlayerLogout(Player player)",
    "Event Server Game OnPlayerCritterSwitched(Player player, Critter? cr, Critter? prevCr)",
    "Event Server Game OnLocationInit(Location loc, bool firstTime)",
    "Event Server Game OnMapInit(Map map, bool firstTime)",
    "Event Server Game OnCritterInit(Critter cr, bool firstTime)",
    "Event Server Game OnItemInit(Item item, bool firstTime)",
    "Event Server Game OnLocationFinish(Location loc)",
    "Event Server Game OnMapFinish(Map map)",
    "Event Server Game OnCritterFinish(Critter cr)",
    "Event Server Game OnItemFinish(Item item)",
    "Event Server Game OnCritterPreLoad(Critter cr)",
    "Event Server Game OnCritterLoad(Critter cr)",
    "Event Server Game OnCritterUnload(Critter cr)",
    "Event Server Game OnGlobalMapCritterIn(Critter cr)",
    "Event Server Game OnGlobalMapCritterOut(Critter cr)",
    "Event Server Game OnMapCritterIn(Map map, Critter cr)",
    "Event Server Game OnMapCritterOut(Map map, Critter cr)",
    "Event Server Game OnCritterTransfer(Critter cr, Map? prevMap)",
    "Event Server Location OnFinish()",
    "Event Server Map OnFinish()",
    "Event Server Critter OnFinish()",
    "Event Server Item OnFinish()",

    "Event Client Game OnLoop()",
    "Event Client Game OnConnected()",
    "Event Client Game OnDisconnected()",
    "Event Client Game OnLoginSuccess()",
    "Event Client Game OnMapLoaded()",
    "Event Client Game OnMapUnload()",
    "Event Client Game OnCritterIn(Critter cr)",
    "Event Client Game OnCritterOut(Critter cr)",
    "Event Client Game OnItemMapIn(Item item)",
    "Event Client Game OnItemMapOut(Item item)",
    "Event Client Game OnItemInvIn(Item item)",
    "Event Client Game OnItemInvOut(Item item)",
};

} // namespace server
} // namespace tutti
