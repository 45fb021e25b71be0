// The libraries are read-only, so `math.min` can be looked up once a lane instead of at each use.
#include "source/library.h"
#include "source/rewrites.h"

#include <algorithm>

namespace tutti::lua::source {
namespace {

bool is_hoisted_library(std::string_view name) {
    return is_one_of(name, "math string table utf8 quat Time toast tracy coroutine");
}

bool is_hoisted_global(std::string_view name) {
    return is_one_of(name, "vec2 vec3 vec4 color3 color4 pairs ipairs next type tostring tonumber select pcall assert "
                           "setmetatable require");
}

/// Whether an expression is the `pairs` of `for key in pairs(t)`, where the script never gets hold of the iterator.
bool only_starts_loop(const Expr& read) {
    const Expr* call = read.parent;
    const Stat& loop = *read.stat;
    const auto is_key = [&](const Variable* variable) { return variable->name == loop.variables.front()->name; };
    return call && call->is(ExprKind::Call) && !call->is_method_call() && call->left == &read &&
           loop.kind == StatKind::GenericFor && loop.values.size() == 1 && loop.values.front() == call &&
           std::ranges::count_if(loop.variables, is_key) == 1; // The loop's check must be able to name it.
}

/// LuaJIT's fast loop needs the raw `next`, which would show a script the runtime's own keys.
bool may_have_raw_pairs(const Variable& pairs) {
    return std::ranges::all_of(pairs.reads, [](const Expr* read) {
        const Variable* alias = read->held_by;
        return only_starts_loop(*read) ||
               (alias && alias->kind == VariableKind::Local &&
                std::ranges::all_of(alias->reads, [](const Expr* use) { return only_starts_loop(*use); }));
    });
}

void hoist_member(const Chunk& chunk, const Expr& library, Output& output) {
    const Expr* member = library.parent;
    if (!member || !member->is(ExprKind::Index) || member->left != &library || !chunk.token(member->mark).is("."))
        return;
    const Expr* user = member->parent;
    if (user && user->is_method_call() && user->left == member) return;

    std::string local = output.hoist(library_name(*member));
    if (local.empty()) return;
    // The name takes the place of the last token, so that a call's `(` stays on the same line as it.
    output.edits().erase(member->first, member->last);
    output.edits().replace(member->last, std::move(local));
}

} // namespace

void hoist_library(const Chunk& chunk, Output& output) {
    std::unordered_set<const Variable*> assigned;
    for (const Stat& stat : chunk.stats)
        for (const Expr* target : stat.targets) assigned.insert(root_of(*target).variable);

    const auto pairs = std::ranges::find_if(chunk.variables, [](const Variable& variable) {
        return variable.kind == VariableKind::Global && variable.name == "pairs";
    });
    const Variable* raw_pairs = pairs != chunk.variables.end() && may_have_raw_pairs(*pairs) ? &*pairs : nullptr;

    // There may not be room for all, so what functions use goes before what runs only at load.
    for (const bool file_level : {false, true}) {
        for (const Expr& expr : chunk.exprs) {
            const Variable* global = expr.variable;
            if (!global || global->kind != VariableKind::Global) continue;
            if (expr.is_file_level() != file_level || assigned.contains(global)) continue;
            if (global == raw_pairs)
                output.hoist_as("pairs", "raw_pairs");
            else if (is_hoisted_global(global->name))
                output.hoist(std::string(global->name));
            if (is_hoisted_library(global->name)) hoist_member(chunk, expr, output);
        }
    }
}

} // namespace tutti::lua::source
