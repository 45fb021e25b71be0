#pragma once

#include "frame/script_language.h"

namespace tutti {

class Simulation;

/// Lua 5.4 scripts, on LuaJIT.
std::unique_ptr<ScriptLanguage> make_lua_language(Simulation& simulation);

} // namespace tutti
