// Compiled code heeds no hook, so a script can be stopped only where it asks to be. To run for ever it must repeat a
// loop, jump back, or call functions, and so each of those gets a check.
#include "source/library.h"
#include "source/rewrites.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti::lua::source {
namespace {

void check_after(TokenIndex token, std::string_view check, Output& output, std::string_view argument = "") {
    output.edits().wrap(token, token, "", fmt::format(" {}({});", output.runtime(check), argument));
}

void check_loops(const Chunk& chunk, Output& output) {
    for (const Stat& stat : chunk.stats) {
        if (stat.kind == StatKind::Repeat) check_after(stat.first, "check_loop", output);
        if (stat.kind == StatKind::While || stat.kind == StatKind::NumericFor || stat.kind == StatKind::GenericFor)
            check_after(stat.values.back()->last + 1, "check_loop", output,
                        stat.kind == StatKind::GenericFor ? stat.variables.front()->name : "");
    }
}

void check_jumps_back(const Chunk& chunk, Output& output) {
    std::unordered_map<std::string_view, std::vector<TokenIndex>> gotos;
    for (const Stat& stat : chunk.stats)
        if (stat.kind == StatKind::Goto) gotos[stat.label].push_back(stat.first);

    const auto check_labels = [&](const Block& block) {
        for (const Stat* stat : block) {
            if (stat->kind != StatKind::Label) continue;
            const std::vector<TokenIndex>& places = gotos[stat->label];
            const auto later = std::ranges::upper_bound(places, stat->last);
            if (later != places.end() && *later < block.back()->last) check_after(stat->last, "check_loop", output);
        }
    };
    for (const Function& function : chunk.functions) check_labels(function.body);
    for (const Stat& stat : chunk.stats) std::ranges::for_each(stat.blocks, check_labels);
}

/// Any function may be someone's metamethod, so one that shows no call can still recurse.
void check_functions(const Chunk& chunk, Output& output) {
    std::vector<bool> has_tail_call(chunk.functions.size());
    for (const Stat& stat : chunk.stats)
        if (stat.kind == StatKind::Return && stat.values.size() == 1 && stat.values.front()->is(ExprKind::Call))
            if (!is_pure_scalar_function(library_callee(*stat.values.front()))) has_tail_call[stat.scope->id] = true;

    for (const Function& function : chunk.functions) {
        if (!function.expr || function.body.empty()) continue;
        TokenIndex close = function.expr->mark;
        while (!chunk.token(close).is(")")) ++close;
        // Tail calls can be compiled to a loop.
        check_after(close, has_tail_call[function.id] ? "check_loop" : "check_call", output);
    }
}

} // namespace

void insert_checks(const Chunk& chunk, Output& output) {
    check_loops(chunk, output);
    check_jumps_back(chunk, output);
    check_functions(chunk, output);
}

} // namespace tutti::lua::source
