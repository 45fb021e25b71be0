// The libraries are read-only, so `math.min` can be looked up once a lane instead of at each use.
#include "source/library.h"
#include "source/rewrites.h"

namespace tutti::lua::source {
namespace {

bool is_hoisted_library(std::string_view name) {
    return is_one_of(name, "math string table utf8 quat Time toast tracy coroutine");
}

bool is_hoisted_global(std::string_view name) {
    return is_one_of(name, "vec2 vec3 vec4 color3 color4 pairs ipairs next type tostring tonumber select pcall assert "
                           "setmetatable require");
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

    // There may not be room for all, so what functions use goes before what runs only at load.
    for (const bool file_level : {false, true}) {
        for (const Expr& expr : chunk.exprs) {
            const Variable* global = expr.variable;
            if (!global || global->kind != VariableKind::Global) continue;
            if (expr.is_file_level() != file_level || assigned.contains(global)) continue;
            if (is_hoisted_global(global->name)) output.hoist(std::string(global->name));
            if (is_hoisted_library(global->name)) hoist_member(chunk, expr, output);
        }
    }
}

} // namespace tutti::lua::source
