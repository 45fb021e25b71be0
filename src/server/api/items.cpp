// Items, and what critters, maps and `Game` do with them.
#include "server/world/items.h"

#include "entity/filters.h"
#include "server/api/api_builder.h"
#include "server/world/ownership.h"

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

Entities all_items(Covered call) { return call.self.children(Category::Item); }
Entities items_of_prototype(Covered call, Name pid) { return call.self.children_if(HasPrototype{Category::Item, pid}); }
Ref<Entity> add_to_self(Call call, Name pid, int count) { return add_item(call.worker, {call.self}, pid, count); }

auto id_of_holder(Category category) {
    return [category](Covered call) {
        const Entity* holder = call.self.parent;
        return holder && holder->is(category) ? holder->id() : Ident();
    };
}

void describe_item(ApiBuilder api) {
    api.property("ItemOwnership Ownership", "", [](Covered call) { return ownership_of(call.self); });
    api.property("ident MapId", "If it lies on a map.", id_of_holder(Category::Map));
    api.property("mpos Hex", "If it lies on a map.", [](Covered call) { return call.self.state().hex; });
    api.property("ident CritterId", "If it is in an inventory.", id_of_holder(Category::Critter));
    api.property("ident ContainerId", "If it is in a container.", id_of_holder(Category::Item));
    api.method("Critter? GetCritter()", "The nearest such ancestor.",
               [](Covered call) { return ancestor_of(call.self, Category::Critter); });
    api.method("Map? GetMap()", "The nearest such ancestor.",
               [](Covered call) { return ancestor_of(call.self, Category::Map); });
    api.method("Item[] GetItems()", "", all_items);
    if (api.is_server()) api.method("Item AddItem(hstring pid, int32 count)", "", add_to_self);
}

void describe_inventory(ApiBuilder api) {
    api.method("Item? GetItem(ident id)", "", [](Covered call, Ident id) {
        const Ref<Entity> item = call.worker.instance.directory.find(Category::Item, id);
        return item && item->parent == &call.self ? item : nullptr;
    });
    api.method("Item? GetItem(hstring pid)", "", [](Covered call, Name pid) {
        const Entities items = items_of_prototype(call, pid);
        return items.empty() ? nullptr : items.front();
    });
    api.method("Item[] GetItems()", "", all_items);
    api.method("Item[] GetItems(hstring pid)", "", items_of_prototype);
    api.method("int32 CountItem(hstring pid)", "",
               [](Covered call, Name pid) { return count_items(call.worker, call.self, pid); });
    if (!api.is_server()) return;
    api.method("Item AddItem(hstring pid, int32 count)", "Returns the stack, or the last of those that do not stack.",
               add_to_self);
    api.method("void DestroyItem(hstring pid)", "All of them.",
               [](Covered call, Name pid) { destroy_items(call.worker, call.self, pid, {}); });
    api.method("void DestroyItem(hstring pid, int32 count)", "At most that many.",
               [](Covered call, Name pid, int count) { destroy_items(call.worker, call.self, pid, count); });
}

void describe_ground(ApiBuilder api) {
    api.method("Item[] GetItems()", "", all_items);
    api.method("Item[] GetItems(hstring pid)", "", items_of_prototype);
    api.method("Item[] GetItemsOnHex(mpos hex)", "", [](Covered call, MapCell hex) {
        require_on_map(call.worker, call.self, hex);
        return call.self.children_if(
            [&](const Entity& child) { return child.is(Category::Item) && child.state().hex == hex; });
    });
    if (!api.is_server()) return;
    api.method("Item AddItem(mpos hex, hstring pid, int32 count)", "", [](Call call, MapCell hex, Name pid, int count) {
        return add_item(call.worker, {call.self, hex}, pid, count);
    });
}

void describe_moves(ApiBuilder api) {
    constexpr const char* kNeeds = "Needs the item, its parent and the target.";
    for (const char* target : {"Critter to", "Item container"}) {
        api.method(fmt::format("Item? MoveItem(Item item, {})", target), kNeeds,
                   [](Call call, Entity& item, Entity& to) { return move_item(call.worker, item, {}, {to}); });
        api.method(
            fmt::format("Item? MoveItem(Item item, int32 count, {})", target), kNeeds,
            [](Call call, Entity& item, int count, Entity& to) { return move_item(call.worker, item, count, {to}); });
    }
    api.method("Item? MoveItem(Item item, Map to, mpos hex)", kNeeds,
               [](Call call, Entity& item, Entity& to, MapCell hex) {
                   return move_item(call.worker, item, {}, {to, hex});
               });
    api.method("Item? MoveItem(Item item, int32 count, Map to, mpos hex)", kNeeds,
               [](Call call, Entity& item, int count, Entity& to, MapCell hex) {
                   return move_item(call.worker, item, count, {to, hex});
               });
    api.method("void DestroyItem(Item? item, int32 count)", "Part of a stack. Needs it and its parent.",
               [](Call call, Entity* item, int count) { destroy_item(call.worker, item, count); });
}

} // namespace

void describe_items(Catalog& catalog) {
    describe_item({catalog, Category::Item});
    describe_inventory({catalog, Category::Critter});
    describe_ground({catalog, Category::Map});
    if (catalog.side == Side::Server) describe_moves({catalog, Category::Game});
}

} // namespace server
} // namespace tutti
