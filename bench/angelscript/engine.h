#pragma once

#include <memory>
#include <string>

#include <angelscript.h>

namespace tutti::bench {

// AngelScript's macros name its types without their namespace.
using namespace AngelScript;

struct ShutDown {
    void operator()(asIScriptEngine* engine) const { engine->ShutDownAndRelease(); }
};
using Engine = std::unique_ptr<asIScriptEngine, ShutDown>;

/// With nothing registered. Its errors and warnings go to standard error.
Engine make_engine();

/// Throws if that is one of AngelScript's error codes.
void require(int result);

} // namespace tutti::bench
