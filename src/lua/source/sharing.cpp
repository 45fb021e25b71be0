// A file runs once for each node, and each run would make its own closures and constant tables: memory, cache misses,
// and traces that cannot specialise on a function. A constant is made by the first run and kept for the lane:
//
//     (shared[3] or keep(3, <value>))
#include "source/constants.h"
#include "source/declarations.h"
#include "source/library.h"
#include "source/rewrites.h"

#include <fmt/format.h>

namespace tutti::lua::source {
namespace {

/// Sharing can double the nesting, which LuaJIT limits to 200 levels.
constexpr int kMaxNestingToShare = 60;

bool is_worth_sharing(const Expr& expr, Constant constant, bool is_module) {
    const bool is_made_for_each_node = !is_module && expr.is_file_level() && !may_repeat(expr);
    if (expr.function) return constant == Constant::Function && (is_made_for_each_node || is_passing_callback(expr));
    const bool is_object = constant == Constant::Table || constant == Constant::Vector;
    return is_object && is_made_for_each_node && !expr.variable && expr.held_by &&
           settled_value(*expr.held_by) == &expr;
}

/// Turns `function M:f(a)` into `M.f = <open>function(self, a)`, and `local function f` likewise.
void share_function_statement(const Chunk& chunk, const Expr& expr, const std::string& open, Edits& edits) {
    const Function& function = *expr.function;
    // A local is not in scope in its own initialiser.
    const bool is_recursive_local = expr.stat->kind == StatKind::Local && function.captures.contains(expr.held_by);
    edits.replace(expr.first, is_recursive_local ? fmt::format("{};", expr.held_by->name) : " ");
    if (function.has_implicit_self) {
        edits.replace(expr.stored_at->mark, ".");
        edits.replace(expr.mark, chunk.token(expr.mark + 1).is(")") ? "(self" : "(self, ");
    }
    edits.wrap(expr.mark, expr.last, fmt::format(" = {}function", open), "))");
}

} // namespace

bool is_passing_callback(const Expr& function) {
    const Expr* call = function.parent;
    if (!call || !call->is(ExprKind::Call)) return false;
    const auto is_argument = [&](std::size_t position) { return value_at(call->arguments, position) == &function; };
    const std::string callee = library_callee(*call);
    return (is_one_of(callee, "pcall xpcall") && is_argument(0)) ||
           ((is_one_of(callee, "table.sort xpcall") || call->text == "gsub") && is_argument(1)) ||
           (callee == "string.gsub" && is_argument(2));
}

void share_constants(const Chunk& chunk, bool is_module, Output& output) {
    if (output.spills_globals() || chunk.peak_nesting > kMaxNestingToShare) return;
    const std::vector<Constant> constants = find_constants(chunk);
    std::vector<const Expr*> values;
    for (const Expr& expr : chunk.exprs)
        if (is_worth_sharing(expr, constants[expr.id], is_module)) values.push_back(&expr);
    if (values.empty() || !output.reserve_upvalues(2)) return;

    const std::string shared = output.hidden("shared");
    const std::string keep = output.hidden("keep");
    output.add_to_prologue(fmt::format(
        "local {0} = {{}} local function {1}(slot, value) {0}[slot] = value return value end", shared, keep));
    std::size_t slot = 0;
    for (const Expr* value : values) {
        const std::string open = fmt::format("({0}[{2}] or {1}({2}, ", shared, keep, ++slot);
        if (value->stat->defines_function) {
            share_function_statement(chunk, *value, open, output.edits());
        } else {
            output.edits().wrap(*value, open, "))");
        }
    }
}

void presize_script_table(const Chunk& chunk, Output& output) {
    const Expr* returned = returned_table(chunk);
    const Variable* script = returned ? returned->variable : nullptr;
    if (!script || !script->only_value()) return;
    const Expr& table = without_setmetatable(*script->only_value());
    if (!table.is(ExprKind::Table) || !table.fields.empty() || !output.reserve_upvalues(1)) return;

    std::unordered_set<std::string_view> keys;
    for (const Expr& expr : chunk.exprs) {
        const Variable* owner = expr.is_target && !expr.key().empty() ? expr.left->variable : nullptr;
        if (owner && (owner == script || owner->name == "self")) keys.insert(expr.key());
    }
    // One more for the runtime's link to the node.
    output.edits().replace(table.first, fmt::format("{}(0, {}", output.runtime("new_table"), keys.size() + 1));
    output.edits().replace(table.last, ")");
}

} // namespace tutti::lua::source
