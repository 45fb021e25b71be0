// Reading and assigning properties as a script does: with the cover checked and the callbacks run.
#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

Value read_property(Worker& worker, Entity& entity, const Property& property);
/// The value is of the property's type.
void assign_property(Worker& worker, Entity& entity, const Property& property, Value value);
/// For a value that the engine has stored itself, and that no setter may refuse.
void react_to_change(Worker& worker, Entity& entity, const Property& property);

void add_property_setter(Worker& worker, EntityType& type, std::int32_t index, Callback& handler);
void set_property_getter(Worker& worker, EntityType& type, std::int32_t index, Callback& handler);

} // namespace server
} // namespace tutti
