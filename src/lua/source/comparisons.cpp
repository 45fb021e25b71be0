// LuaJIT consults `__eq`, `__lt` and `__le` only when both operands have the same one, so 5.4's rule takes a call. That
// is dear in code that is interpreted, and is kept to the files that can meet such a metamethod.
#include "source/library.h"
#include "source/rewrites.h"

#include <algorithm>
#include <array>

namespace tutti::lua::source {
namespace {

constexpr auto kFunctions = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"==", "equal"}, {"~=", "unequal"}, {"<", "less"}, {">", "greater"}, {"<=", "at_most"}, {">=", "at_least"}});

bool may_be_table(const Expr& operand) {
    const Expr* value = &resolved(operand);
    if (value->is(ExprKind::Unary) && value->text == "-") value = &resolved(*value->left);
    const bool is_literal = value->is(ExprKind::Nil) || value->is(ExprKind::Boolean) || value->is(ExprKind::Number) ||
                            value->is(ExprKind::String);
    return !is_literal && !is_one_of(library_callee(*value), "type tostring tonumber");
}

} // namespace

bool may_define_comparisons(const Chunk& chunk, const SourceOptions& options) {
    return std::ranges::any_of(chunk.exprs, [&](const Expr& expr) {
        if (expr.is(ExprKind::String)) return is_one_of(expr.text, "__eq __lt __le __");
        if (const auto module = required_module(expr))
            return options.effects_of && options.effects_of(*module).value_or(Effects{}).defines_comparisons;
        return is_one_of(library_callee(expr), "require load");
    });
}

void lower_comparisons(const Chunk& chunk, bool defines_comparisons, bool is_module, Output& output) {
    for (const Expr& expr : chunk.exprs) {
        const auto* const found = std::ranges::find(kFunctions, expr.text, [](const auto& row) { return row.first; });
        if (!expr.is(ExprKind::Binary) || found == kFunctions.end()) continue;
        // A module may be handed anything. Where LuaJIT's `<` falls short it raises an error, but its `==` says false.
        const bool needs_call =
            is_one_of(expr.text, "== ~=")
                ? (defines_comparisons || is_module) && may_be_table(*expr.left) && may_be_table(*expr.right)
                : defines_comparisons && (may_be_table(*expr.left) || may_be_table(*expr.right));
        if (needs_call) output.call_instead(found->second, expr);
    }
}

} // namespace tutti::lua::source
