// Tables and functions have no order but their addresses, so in lockstep the runtime numbers them as they become keys.
#include "source/rewrites.h"

namespace tutti::lua::source {

void note_assigned_keys(const Chunk& chunk, Output& output) {
    const auto note = [&](const Expr& key) {
        if (!key.is(ExprKind::String) && !key.is(ExprKind::Number) && !key.is(ExprKind::Boolean))
            output.edits().pass_to(output.runtime("note_key"), key);
    };
    for (const Expr& expr : chunk.exprs) {
        if (expr.is_target && expr.is(ExprKind::Index)) note(*expr.right);
        for (const TableField& field : expr.fields)
            if (field.key) note(*field.key);
    }
}

} // namespace tutti::lua::source
