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

std::string function_of(const lua_Debug& frame, const CodeStore& code) {
    // Lua knows a function only by what its caller called it, which is no use if that was the runtime.
    const std::string_view declared = code.function_at(frame.source + 1, frame.linedefined);
    const std::string_view called = frame.name ? frame.name : "";
    if (called == "file_function") return "the file";
    const bool is_telling = !called.empty() && !called.starts_with("__") && !called.ends_with("_function");
    if (is_telling || !declared.empty()) return fmt::format("function '{}'", is_telling ? called : declared);
    return fmt::format("the function at line {}", frame.linedefined);
}

/// A coroutine that the VM itself has stopped no longer knows its last line, but the message does.
int line_in(const std::string& message, const lua_Debug& frame) {
    const std::string file = fmt::format("{}:", frame.short_src);
    return message.starts_with(file) ? std::atoi(message.c_str() + file.size()) : frame.linedefined;
}

} // namespace

StackTrace trace_error(lua_State* thread, std::string message, const CodeStore& code) {
    StackTrace trace;
    bool is_placed = false;
    const int levels = count_levels(thread);
    for (int level = 0; level < levels; ++level) {
        if (level == kInnermostLevels && levels > kInnermostLevels + kOutermostLevels) {
            level = levels - kOutermostLevels;
            trace.frames += fmt::format("\n    ... {} more calls", level - kInnermostLevels);
        }
        lua_Debug frame{};
        if (lua_getstack(thread, level, &frame) == 0 || lua_getinfo(thread, "Sln", &frame) == 0) break;
        if (frame.source[0] != '@') continue;
        if (frame.currentline < 0) frame.currentline = line_in(message, frame);

        const std::string place = fmt::format("{}:{}: ", frame.short_src, frame.currentline);
        const bool is_named = !is_placed && message.starts_with(place);
        if (is_named) message.erase(0, place.size());
        if (is_named || trace.file.empty()) trace.file = frame.source + 1, trace.line = frame.currentline;
        is_placed |= is_named;
        trace.frames +=
            fmt::format("\n    {}:{}: in {}", frame.source + 1, frame.currentline, function_of(frame, code));
    }
    trace.frames.erase(0, 1);
    trace.message = std::move(message);
    return trace;
}

} // namespace tutti::lua
