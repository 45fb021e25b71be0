// What a project's declarations, and the built-in ones, say about one type of entity.
#pragma once

#include "core/hash.h"
#include "entity/callback.h"
#include "reflect/plain.h"

#include <deque>

namespace tutti {
inline namespace server {

struct EntityType;

enum class Category : std::uint8_t { Player, Location, Map, Critter, Item, Inner, Game };

/// Where something was declared.
struct Place {
    bool is_builtin() const { return file.empty(); }

    std::string file;
    int line = 0;
};

struct Property {
    // First what every access reads.
    const TypeInfo* type = nullptr;
    std::uint32_t slot = 0; ///< The offset of a plain value, or the index of a boxed one.
    /// Whether assigning a finite value is more than a store.
    bool has_rules = false;
    bool is_virtual = false;

    bool is_mutable = false;
    bool is_persistent = false;
    bool is_positive = false;
    std::string name;
    std::int32_t index = 0; ///< Its value in the enum of its entity's properties.
    Place place;

    // Registered while the modules initialise, and constant from then on.
    Ref<Callback> getter;
    std::vector<Ref<Callback>> transformers, reactions;
};

struct Event {
    Method signature;        ///< Its name and arguments, without the owner.
    std::uint32_t index = 0; ///< Among the events of its type.
    bool may_suspend = true;
    Place place;
};

/// Lets entities of one type own inner entities.
struct Holding {
    std::string name;
    const EntityType* inner = nullptr;
    bool is_persistent = false;
    Place place;
};

/// The values that an entity starts with. Constant once the project is baked.
class Prototype final : public Object {
public:
    /// With every property zero or empty.
    Prototype(const EntityType& type, Name id);

    const TypeInfo* type_info() const override;
    Value get(const Property& property) const;
    void set(const Property& property, Value value);

    const EntityType& type;
    Name id;
    std::vector<std::byte> plain;
    Values boxed;
};

struct EntityType {
    TypeInfo* info = nullptr;
    Category category = Category::Inner;
    std::uint32_t index = 0; ///< In its catalog.
    Place place;

    std::deque<Property> properties;
    TypeInfo* property_enum = nullptr;
    std::uint32_t plain_size = 0, boxed_count = 0;
    std::deque<Event> events;
    std::deque<Holding> holdings;

    TypeInfo* prototype_info = nullptr;                                ///< Null if the type has no prototypes.
    std::unordered_map<const std::string*, Ref<Prototype>> prototypes; ///< By their interned ids.
    Ref<Prototype> blank;                                              ///< For a type without prototypes.

    const std::string& name() const { return info->name; }
    /// Null if there is none.
    Property* find_property(std::string_view property);
    const Event* find_event(std::string_view event) const;
    Prototype* find_prototype(Name id) const;
    /// Throws Error, with the nearest id.
    Prototype& prototype(Name id) const;
};

} // namespace server
} // namespace tutti
