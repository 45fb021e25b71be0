// What nearly every job calls, bound without the detour through Values.
#pragma once

#include "entity/catalog.h"
#include "library/library.h"

namespace tutti::as {

/// Returns false, and binds nothing, unless the property is stored as plain data.
bool bind_plain_property(asIScriptEngine& engine, const TypeInfo& owner, const Property& property);

void bind_sync(asIScriptEngine& engine, const Catalog& catalog);

/// For `verify`, whose message is hardly ever needed.
template <void (*Call)(asIScriptGeneric*)>
void unless_true(asIScriptGeneric* generic) {
    if (!*static_cast<const bool*>(generic->GetAddressOfArg(0))) Call(generic);
}

} // namespace tutti::as
