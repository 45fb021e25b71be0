#pragma once

#include "lua/code_store.h"

namespace tutti::lua {

/// An error as its script's writer sees it, with nothing of the runtime in it.
struct StackTrace {
    std::string message; ///< Without the place that Lua put before it.
    std::string file;
    int line = 0;
    std::string frames;
};

/// `thread` has stopped on an error that reads `message`.
StackTrace trace_error(lua_State* thread, std::string message, const CodeStore& code);

} // namespace tutti::lua
