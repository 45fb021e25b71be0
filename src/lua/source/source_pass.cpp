#include "source/source_pass.h"

#include "source/declarations.h"
#include "source/library.h"
#include "source/parser.h"
#include "source/rewrites.h"

namespace tutti::lua {
namespace source {
namespace {

std::string write_code(const Chunk& chunk, bool is_module) {
    Output output(chunk);
    lower_expressions(chunk, output);
    share_constants(chunk, is_module, output);
    if (!is_module) presize_script_table(chunk, output);
    hoist_library(chunk, output);
    avoid_runtime_tail_calls(chunk, output);
    write_components_back(chunk, output);
    lower_statements(chunk, output);
    return output.finish();
}

LoweredSource lower_chunk(const Chunk& chunk, const SourceOptions& options) {
    LoweredSource lowered;
    lowered.declarations = find_declarations(chunk, lowered.warnings);
    for (Diagnostic& warning : lowered.warnings) warning.file = options.file;
    for (const Expr& expr : chunk.exprs)
        if (const auto module = required_module(expr))
            lowered.requirements.push_back({std::string(*module), chunk.token(expr.first).line});
    lowered.code = write_code(chunk, options.is_module);
    return lowered;
}

} // namespace
} // namespace source

LoweredSource lower(std::string_view source, const SourceOptions& options) {
    try {
        return source::lower_chunk(*source::parse(source), options);
    } catch (const source::SourceError& error) {
        throw LoadError({{options.file, error.line, error.what()}});
    }
}

} // namespace tutti::lua
