#pragma once

#include <tutti/diagnostic.h>

#include <functional>
#include <span>
#include <string>

namespace tutti {

struct LogLine {
    Severity severity = Severity::Info;
    std::string sink; ///< Who wrote it: "tutti" for the runtime, "Lua" for a node's script, empty for a server's.
    std::string node; ///< The path of the node that it is about, if any.
    std::string text;
    std::string file; ///< Where the cause lies, if it has a place.
    int line = 0;
    std::string stack; ///< A failed script's calls, innermost first, one a line.

    bool operator==(const LogLine&) const = default;
};

/// Receives a world's log, in order, on the thread that steps the world.
using LogSink = std::function<void(std::span<const LogLine>)>;

std::string to_string(const LogLine& line);

/// The default sink: warnings and errors to standard error, the rest to standard output.
void print_log(std::span<const LogLine> lines);

} // namespace tutti
