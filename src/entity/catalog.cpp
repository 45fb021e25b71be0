#include "entity/catalog.h"

#include "reflect/declared.h"

#include <algorithm>

namespace tutti {
inline namespace server {
namespace {

void declare_keys(Registry& types, std::string name, std::initializer_list<const char*> keys) {
    std::vector<Enumerator> enumerators;
    for (const char* key : keys) enumerators.push_back({key, static_cast<std::int32_t>(enumerators.size())});
    declare_enum(types, std::move(name), std::move(enumerators));
}

} // namespace

Catalog::Catalog(Side side, Names& names)
    : side(side), names(names), globals(types.declare(std::string(kGlobalScope), Kind::Object)),
      entity(types.declare("Entity", Kind::Object)) {
    declare_value_types(types);
    declare_keys(types, "EventResult", {"ContinueChain", "StopChain"});
    declare_keys(types, "EventPriority", {"Lowest", "Low", "Normal", "High", "Highest"});
    declare_keys(types, "CritterFindType", {"Any", "Players", "Npc"});
    declare_keys(types, "ItemOwnership", {"MapHex", "CritterInventory", "ItemContainer", "Nowhere"});

    add_entity_type("Game", Category::Game, false);
    add_entity_type("Player", Category::Player, false);
    add_entity_type("Location", Category::Location, true);
    add_entity_type("Map", Category::Map, true);
    add_entity_type("Critter", Category::Critter, true);
    add_entity_type("Item", Category::Item, true);
}

EntityType& Catalog::add_entity_type(std::string name, Category category, bool has_prototypes) {
    EntityType type{.category = category, .index = static_cast<std::uint32_t>(entity_types.size())};
    type.info = &types.declare(name, Kind::Object, category == Category::Game ? nullptr : &entity);
    type.property_enum = &declare_enum(types, name + "Property", {{"None", 0}});
    if (has_prototypes) type.prototype_info = &types.declare("Proto" + name, Kind::Object);
    EntityType& added = entity_types.emplace_back(std::move(type));
    if (category != Category::Inner) builtin_[static_cast<std::size_t>(category)] = &added;
    return added;
}

void Catalog::add_property(EntityType& owner, Property property) {
    property.has_rules = property.is_virtual || property.is_positive;
    property.index = static_cast<std::int32_t>(owner.properties.size()) + 1;
    owner.property_enum->enumerators.push_back({property.name, property.index});
    owner.properties.push_back(std::move(property));
}

void Catalog::lay_out() {
    for (EntityType& type : entity_types)
        // The project's own come first, where they share a cache line with the entity's lock.
        for (const bool is_builtin : {false, true})
            for (Property& property : type.properties) {
                if (property.is_virtual || property.place.is_builtin() != is_builtin) continue;
                const auto size = static_cast<std::uint32_t>(property.type->size);
                property.slot = size == 0 ? type.boxed_count++ : (type.plain_size + size - 1) / size * size;
                if (size != 0) type.plain_size = property.slot + size;
            }
}

EntityType* Catalog::find(std::string_view name) {
    const auto found = std::ranges::find(entity_types, name, &EntityType::name);
    return found == entity_types.end() ? nullptr : &*found;
}

} // namespace server
} // namespace tutti
