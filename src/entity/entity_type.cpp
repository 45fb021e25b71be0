#include "entity/entity_type.h"

#include "core/suggest.h"

#include <tutti/diagnostic.h>

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {

Prototype::Prototype(const EntityType& type, Name id)
    : type(type), id(id), plain(type.plain_size), boxed(type.boxed_count) {
    for (const Property& property : type.properties)
        if (!property.is_virtual) set(property, zero_of(*property.type));
}

const TypeInfo* Prototype::type_info() const { return type.prototype_info; }

Value Prototype::get(const Property& property) const {
    return is_plain(*property.type) ? read_plain(*property.type, &plain[property.slot]) : boxed[property.slot];
}

void Prototype::set(const Property& property, Value value) {
    if (is_plain(*property.type))
        write_plain(*property.type, value, &plain[property.slot]);
    else
        boxed[property.slot] = std::move(value);
}

Property* EntityType::find_property(std::string_view property) {
    const auto found = std::ranges::find(properties, property, &Property::name);
    return found == properties.end() ? nullptr : &*found;
}

const Event* EntityType::find_event(std::string_view event) const {
    const auto found = std::ranges::find_if(events, [&](const Event& each) { return each.signature.name == event; });
    return found == events.end() ? nullptr : &*found;
}

Prototype* EntityType::find_prototype(Name id) const {
    const auto found = prototypes.find(id.interned);
    return found == prototypes.end() ? nullptr : found->second.get();
}

Prototype& EntityType::prototype(Name id) const {
    if (Prototype* found = find_prototype(id)) return *found;
    std::vector<std::string> ids;
    for (const auto& [known, prototype] : prototypes) ids.push_back(*known);
    std::ranges::sort(ids);
    throw Error(fmt::format("unknown prototype \"{}\" of {}{}", id.text(), name(), did_you_mean(id.text(), ids)));
}

} // namespace server
} // namespace tutti
