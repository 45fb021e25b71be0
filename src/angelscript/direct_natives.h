#pragma once

#include "angelscript/shortcuts.h"
#include "entity/catalog.h"

namespace tutti::as {

/// Binds what nearly every job calls without the detour through Values, and gives it shortcuts.
class DirectNatives {
public:
    DirectNatives(asIScriptEngine& engine, Shortcuts& shortcuts) : engine_(engine), shortcuts_(shortcuts) {}

    /// Returns false, and binds nothing, unless the property is stored as plain data.
    bool bind_plain_property(const TypeInfo& owner, const Property& property);
    /// To `Entity` and back.
    void bind_casts(const TypeInfo& type);
    void bind_sync(const Catalog& catalog);
    void bind_yield();
    /// For an overload of `verify`.
    void skip_while_true(int function_id, std::size_t extra_arguments);

private:
    template <class Stored>
    void bind_accessors(const TypeInfo& owner, const Property& property);
    template <std::size_t Count>
    void bind_sync_of(const char* game);

    asIScriptEngine& engine_;
    Shortcuts& shortcuts_;
};

} // namespace tutti::as
