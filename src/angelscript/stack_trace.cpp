#include "angelscript/stack_trace.h"

#include "dialect/dialect.h"
#include "dialect/spelling.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti::as {
namespace {

constexpr std::ptrdiff_t kMostFrames = 24;
constexpr std::string_view kCut = "  ...";

std::string qualified_name(const asIScriptFunction& function) {
    if (function.GetName()[0] == '$') return "a lambda";
    if (function.GetName()[0] == '\0') return "the initialiser of a global";
    std::string name = function.GetName();
    if (function.GetObjectName()) name = fmt::format("{}::{}", function.GetObjectName(), name);
    const std::string_view name_space =
        function.GetObjectType() ? function.GetObjectType()->GetNamespace() : function.GetNamespace();
    return in_user_terms(name_space.empty() ? name : fmt::format("{}::{}", name_space, name));
}

} // namespace

std::string describe_exception(asIScriptContext& context) {
    const std::string_view text = context.GetExceptionString();
    return std::string(text == "Null pointer access" ? "null handle" : text);
}

void trace_stack(asIScriptContext& context, LogLine& line) {
    for (asUINT level = 0; level < context.GetCallstackSize() && !line.stack.ends_with(kCut); ++level) {
        const asIScriptFunction* function = context.GetFunction(level);
        if (!function || function->GetFuncType() != asFUNC_SCRIPT) continue;
        const char* file = nullptr;
        // After a native's exception, the innermost function already points to its next instruction.
        const bool has_thrown = level == 0 && context.GetState() == asEXECUTION_EXCEPTION;
        const int number =
            has_thrown ? context.GetExceptionLineNumber(nullptr, &file) : context.GetLineNumber(level, nullptr, &file);
        if (!file || number == 0 || std::string_view(file).starts_with(kMark)) continue;

        if (line.file.empty()) std::tie(line.file, line.line) = std::pair(file, number);
        if (!line.stack.empty()) line.stack += '\n';
        const bool is_full = std::ranges::count(line.stack, '\n') >= kMostFrames;
        line.stack +=
            is_full ? std::string(kCut) : fmt::format("  {}:{}: in {}", file, number, qualified_name(*function));
    }
}

} // namespace tutti::as
