// The global variables of a built module.
#pragma once

#include "angelscript/script_fiber.h"

namespace tutti::as {

/// Reports a failure, and returns whether there was none.
bool initialise_globals(asIScriptModule& module, Worker& worker, FiberPool& fibers);
/// Stores a script's `?&in` in a const global. Throws Error if their types differ.
void set_const_global(asIScriptModule& module, const std::string& name, const void* value, int type_id);
void freeze_const_globals(asIScriptModule& module);
/// Sets to null the handles whose type id has one of the bits.
void release_globals(asIScriptModule& module, int type_bits);

} // namespace tutti::as
