#include "lua/stack_trace.h"

#include <fmt/format.h>
#include <lua.hpp>

namespace tutti::lua {
namespace {

// Finding a level takes time in proportion to it, and a stack that has overflowed has tens of thousands.
constexpr int kInnermostLevels = 120;
constexpr int kOutermostLevels = 30;

int count_levels(lua_State* thread) {
    lua_Debug frame{};
    int present = 0;
    int absent = 1;
    for (; lua_getstack(thread, absent, &frame) != 0; absent *= 2) present = absent;
    while (absent - present > 1) {
        const int middle = (present + absent) / 2;
        (lua_getstack(thread, middle, &frame) != 0 ? present : absent) = middle;
    }
    return absent;
}

std::string function_of(const lua_Debug& frame) {
    // Names that the runtime's frames or the source pass gave it would mean nothing to the script's writer.
    const std::string_view name = frame.name ? frame.name : "";
    if (!name.empty() && !name.starts_with("__") && !name.ends_with("_function"))
        return fmt::format("function '{}'", name);
    return frame.linedefined <= 1 && name == "file_function"
               ? "the file"
               : fmt::format("the function at line {}", frame.linedefined);
}

} // namespace

StackTrace trace_error(lua_State* thread, std::string message) {
    StackTrace trace;
    if (message.starts_with(kRuntimeChunk)) message.erase(0, message.find(": ") + 2);

    bool is_placed = false;
    const int levels = count_levels(thread);
    for (int level = 0; level < levels; ++level) {
        if (level == kInnermostLevels && levels > kInnermostLevels + kOutermostLevels) {
            level = levels - kOutermostLevels;
            trace.frames += fmt::format("\n    ... {} more calls", level - kInnermostLevels);
        }
        lua_Debug frame{};
        if (lua_getstack(thread, level, &frame) == 0 || lua_getinfo(thread, "Sln", &frame) == 0) break;
        if (frame.source[0] != '@' || frame.currentline < 0) continue;

        const std::string place = fmt::format("{}:{}: ", frame.short_src, frame.currentline);
        const bool is_named = !is_placed && message.starts_with(place);
        if (is_named) message.erase(0, place.size());
        if (is_named || trace.file.empty()) trace.file = frame.source + 1, trace.line = frame.currentline;
        is_placed |= is_named;
        trace.frames += fmt::format("\n    {}:{}: in {}", frame.source + 1, frame.currentline, function_of(frame));
    }
    trace.frames.erase(0, 1);
    trace.message = std::move(message);
    return trace;
}

} // namespace tutti::lua
