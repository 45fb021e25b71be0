#pragma once

#include "lua/code_store.h"
#include "reflect/script.h"

#include <tutti/registry.h>

namespace tutti::lua {

/// Joins what running a script's file showed (see inspection.lua) with what its source says, into `script`.
/// `store` has the modules that it inherits from.
void read_schema(const Table& findings, const Code& code, const CodeStore& store, const Registry& types,
                 Script& script);

} // namespace tutti::lua
