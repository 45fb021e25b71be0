#include <tutti/log.h>

#include <cstdio>

#include <fmt/format.h>

namespace tutti {

std::string to_string(const LogLine& line) {
    if (line.sink.empty()) return line.text;
    const std::string about = line.node.empty() ? line.text : fmt::format("{}: {}", line.node, line.text);
    const std::string stack = line.stack.empty() ? "" : "\n" + line.stack;
    if (!line.file.empty() && line.severity >= Severity::Warning)
        return to_string(Diagnostic{line.file, line.line, about, line.severity}) + stack;

    constexpr const char* kLabels[] = {"trace: ", "", "warning: ", "error: "};
    return fmt::format("[{}] {}{}{}", line.sink, kLabels[static_cast<int>(line.severity)], about, stack);
}

void print_log(std::span<const LogLine> lines) {
    for (const LogLine& line : lines) {
        const std::string text = to_string(line) + '\n';
        const bool is_problem = line.severity >= Severity::Warning;
        if (is_problem) std::fflush(stdout); // Keeps the order when both streams go to one place.
        std::fwrite(text.data(), 1, text.size(), is_problem ? stderr : stdout);
    }
    std::fflush(stdout);
}

} // namespace tutti
