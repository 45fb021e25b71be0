#pragma once

#include "core/names.h"
#include "entity/entity_type.h"

#include <tutti/registry.h>

namespace tutti {
inline namespace server {

struct RemoteCall {
    Method signature;
    Side runs_on = Side::Server;
    Place place;
};

struct Setting {
    std::string name; ///< `Group.Name`
    ValueType type;
    Value value;
};

/// Everything that is declared for one side of a project.
class Catalog {
public:
    /// Starts with the value types, the built-in enums and the built-in entity types, which have no members yet.
    Catalog(Side side, Names& names);

    EntityType& add_entity_type(std::string name, Category category, bool has_prototypes);
    static void add_property(EntityType& owner, Property property);
    /// Gives the properties their slots, once all are added.
    void lay_out();

    EntityType& of(Category builtin) { return *builtin_[static_cast<std::size_t>(builtin)]; }
    /// Null if it is not an entity type, nor `Game`.
    EntityType* find(std::string_view name);

    Side side;
    Names& names;
    Registry types;
    TypeInfo& globals;
    TypeInfo& entity; ///< The base of all entity types but `Game`.
    std::deque<EntityType> entity_types;
    std::vector<RemoteCall> remote_calls; ///< Of both sides.
    std::vector<Setting> settings;

private:
    std::array<EntityType*, static_cast<std::size_t>(Category::Game) + 1> builtin_{};
};

// The C++ side of the built-in enums.
enum class EventResult : std::int32_t { ContinueChain, StopChain };
enum class EventPriority : std::int32_t { Lowest, Low, Normal, High, Highest };
enum class CritterFindType : std::int32_t { Any, Players, Npc };
enum class ItemOwnership : std::int32_t { MapHex, CritterInventory, ItemContainer, Nowhere };

} // namespace server
} // namespace tutti
