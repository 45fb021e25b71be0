#pragma once

#include "lua/code_store.h"
#include "reflect/script.h"

#include <tutti/registry.h>

namespace tutti::lua {

/// Joins what running a script's file showed (see inspection.lua) with what its source says, into `script`.
/// `files` are the script's own, and then those that it requires.
void read_schema(const Table& findings, std::span<const Code* const> files, const Registry& types, Script& script);

} // namespace tutti::lua
