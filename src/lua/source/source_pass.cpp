#include "source/source_pass.h"

#include "core/encoding.h"
#include "source/annotations.h"
#include "source/carried_values.h"
#include "source/declarations.h"
#include "source/module_state.h"
#include "source/parser.h"
#include "source/rewrites.h"

#include <algorithm>

namespace tutti::lua {
namespace source {
namespace {

void add_effects_of_requirements(const SourceOptions& options, LoweredSource& lowered) {
    if (!options.effects_of) return;
    for (const Requirement& requirement : lowered.requirements) {
        const Effects required = options.effects_of(requirement.module).value_or(Effects{});
        lowered.effects.changes_nodes |= required.changes_nodes;
        lowered.effects.carries_values |= required.carries_values;
        lowered.effects.loads_code |= required.loads_code;
    }
}

bool loads_code(const Chunk& chunk) {
    return std::ranges::any_of(chunk.variables, [](const Variable& variable) {
        return variable.kind == VariableKind::Global && variable.name == "load" && !variable.reads.empty();
    });
}

std::string write_code(const Chunk& chunk, const Calls& calls, const Changes& changes, const Effects& effects,
                       const SourceOptions& options) {
    Output output(chunk, options.has_own_globals);
    insert_checks(chunk, output);
    lower_comparisons(chunk, effects.defines_comparisons, options.is_module, output);
    lower_expressions(chunk, output);
    if (!options.has_own_globals) { // These count on knowing the library.
        lift_closures(chunk, output);
        share_constants(chunk, options.is_module, output);
        if (!options.is_module) presize_script_table(chunk, output);
        hoist_library(chunk, output);
    }
    claim_changing_reads(chunk, calls, changes, output);
    if (!options.has_own_globals) avoid_runtime_tail_calls(chunk, output);
    if (options.lockstep) note_assigned_keys(chunk, output);
    write_components_back(chunk, output);
    close_variables(chunk, output);
    lower_statements(chunk, output);
    return output.finish();
}

LoweredSource lower_chunk(const Chunk& chunk, const SourceOptions& options) {
    const Calls calls(chunk);
    const Moves moves(chunk, calls);
    const Aliases aliases(chunk, calls, moves, options.is_module);
    const Changes changes = find_changes(chunk, calls, moves, aliases, options);

    LoweredSource lowered;
    lowered.effects.defines_comparisons = may_define_comparisons(chunk, options);
    lowered.code = write_code(chunk, calls, changes, lowered.effects, options);
    lowered.declarations = find_declarations(chunk, lowered.warnings);
    for (Diagnostic& warning : lowered.warnings) warning.file = options.file;
    const std::vector<bool> is_changed = find_changed_groups(calls, moves, aliases, options);
    find_requirements(chunk, aliases, is_changed, lowered);
    find_singletons(calls, options, lowered);
    lowered.state_variables = find_state_variables(chunk, calls, moves, aliases, options);

    Effects& effects = lowered.effects;
    effects.changes_nodes = changes.changes_nodes;
    effects.carries_values = carries_values(chunk, calls, changes);
    effects.loads_code = loads_code(chunk);
    effects.per_lane = options.is_module && is_marked_per_lane(chunk.lexed);
    if (options.is_module) {
        effects.keeps_state = changes_own_state(chunk, calls, moves, aliases, options);
        effects.changes_self = changes_self(chunk, moves, aliases);
        find_kept_instances(chunk, calls, options, effects);
        find_changed_parameters(chunk, moves, aliases, is_changed, effects);
        effects.keeps_state &= !effects.per_lane;
    }
    add_effects_of_requirements(options, lowered);
    return lowered;
}

} // namespace
} // namespace source

LoweredSource lower(std::string_view source, const SourceOptions& options) {
    refuse_utf16(source, options.file);
    try {
        return source::lower_chunk(*source::parse(source), options);
    } catch (const source::SourceError& error) {
        throw LoadError({{options.file, error.line, error.what()}});
    }
}

} // namespace tutti::lua
