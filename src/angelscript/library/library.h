// What scripts have beside the engine's API: strings, arrays, dictionaries, the value types, `any` and maths.
#pragma once

#include "core/names.h"

#include <tutti/registry.h>

#include <memory>

#include <angelscript.h>

namespace tutti::as {

using namespace AngelScript;

struct ShutDownEngine {
    void operator()(asIScriptEngine* engine) const;
};
using EngineHandle = std::unique_ptr<asIScriptEngine, ShutDownEngine>;

/// An engine with the dialect's properties and the library, in which a C++ exception becomes the script's own.
/// `types` has the declared value types. Both arguments outlive the engine.
///
/// A `string` is a std::string, an `any` a Value, and the other value types are those of <tutti/server_values.h>.
EngineHandle make_engine(const Registry& types, Names& names);

/// The value that a script passed as `?&in`. Throws Error for a handle or container.
Value value_at(asIScriptEngine& engine, const void* address, int type_id);

/// Makes every array and dictionary that can be reached from a variable refuse all change from now on.
void freeze(asIScriptEngine& engine, void* address, int type_id);

} // namespace tutti::as
