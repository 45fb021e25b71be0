// The parts of the library, in the order in which an engine gets them.
#pragma once

#include "library/library.h"

namespace tutti::as {

/// Declares all the StoredTypes, so that the other parts can name them, with what they have in common.
void add_value_types(asIScriptEngine& engine);
void add_time(asIScriptEngine& engine);
void add_array(asIScriptEngine& engine);
void add_dictionary(asIScriptEngine& engine);
void add_string(asIScriptEngine& engine, Names& names);
void add_any(asIScriptEngine& engine, const Registry& types);
void add_maths(asIScriptEngine& engine);

} // namespace tutti::as
