// Tells the runtime which reads are changes.
#include "source/library.h"
#include "source/rewrites.h"

namespace tutti::lua::source {
namespace {

/// Whether a wrap would cut a list of values down to its first.
bool is_spread(const Expr& expr) {
    const Expr* call = expr.parent;
    return expr.has_many_values() && call && !call->arguments.empty() && call->arguments.back() == &expr &&
           !is_one_of(library_callee(*call), "pairs ipairs");
}

} // namespace

void claim_changing_reads(const Chunk& chunk, const Calls& calls, const Changes& changes, Output& output) {
    std::unordered_set<const Expr*> careful;
    for (const Expr* call : changes.careful_calls) {
        const CallSite& site = calls.site(*call);
        careful.insert(site.receiver ? site.receiver : site.callee);
    }
    for (const Expr& expr : chunk.exprs) {
        const bool is_careful = careful.contains(&expr);
        // The name in `function a.b.c()` has no room for a call.
        if ((!is_careful && !changes.claimed.contains(&expr)) || expr.stat->defines_function || is_spread(expr))
            continue;
        output.edits().pass_to(output.runtime(is_careful ? "careful" : "claim"), expr);
    }
}

} // namespace tutti::lua::source
