#include <tutti/diagnostic.h>

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

std::string join_lines(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += (text.empty() ? "" : "\n") + to_string(diagnostic);
    return text;
}

} // namespace

std::string to_string(const Diagnostic& diagnostic) {
    const char* label = diagnostic.severity == Severity::Error ? "error" : "warning";
    if (diagnostic.line == 0) return fmt::format("{}: {}: {}", diagnostic.file, label, diagnostic.message);
    return fmt::format("{}:{}: {}: {}", diagnostic.file, diagnostic.line, label, diagnostic.message);
}

bool has_errors(const Diagnostics& diagnostics) {
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; });
}

LoadError::LoadError(Diagnostics diagnostics) : Error(join_lines(diagnostics)), diagnostics_(std::move(diagnostics)) {}

} // namespace tutti
