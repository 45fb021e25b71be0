// LuaJIT compiles neither the making of a closure nor a `return` from a function that has one in it, so a tick with
// a local helper would run interpreted. A function that is only called, and never kept, needs no closure: it is moved
// out, and what it captured becomes its first parameters.
//
//     local function step(v) return v * dt end     ->     local step = lifted[1]
//     step(heading)                                       step(dt, heading)
#include "source/library.h"
#include "source/rewrites.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace tutti::lua::source {
namespace {

constexpr std::size_t kMostCaptures = 12;
/// The new parameters must not take a function past LuaJIT's 200 locals.
constexpr std::size_t kMostLocals = 150;

bool is_first_argument_of_pcall(const Expr& expr) {
    const Expr* call = expr.parent;
    return call && call->is(ExprKind::Call) && library_callee(*call) == "pcall" &&
           value_at(call->arguments, 0) == &expr;
}

class Lifter {
public:
    Lifter(const Chunk& chunk, Output& output) : chunk_(chunk), output_(output), has_child_(chunk.functions.size()) {
        for (const Function& function : chunk.functions)
            if (function.parent) has_child_[function.parent->id] = true;
        for (const Variable& variable : chunk.variables) ++namesakes_[{variable.scope, variable.name}];
    }

    void run() {
        for (const Function& function : chunk_.functions) {
            const bool is_inner = function.parent && function.parent != &chunk_.file();
            if (is_inner && !has_child_[function.id] && function.peak_locals <= kMostLocals) consider(function);
        }
    }

private:
    void consider(const Function& function) {
        const Expr& expr = *function.expr;
        std::vector<std::string_view> names;
        for (const Variable* variable : function.captures) {
            if (variable->kind == VariableKind::Global) continue;
            if (variable == expr.held_by || !can_be_passed(*variable, *function.parent)) return;
            names.push_back(variable->name);
        }
        std::ranges::sort(names);
        const std::string captures = fmt::format("{}", fmt::join(names, ", "));

        const Variable* holder = expr.held_by;
        const bool is_helper =
            holder && expr.stat->kind == StatKind::Local && holder->only_value() == &expr &&
            std::ranges::all_of(holder->reads, [&](auto* use) { return only_calls(*use, function); });
        const bool is_callback = is_first_argument_of_pcall(expr) || (names.empty() && is_passing_callback(expr));
        if (names.size() > kMostCaptures || !(is_helper || is_callback) || !output_.can_lift()) return;

        const bool is_statement = expr.stat->defines_function && is_helper;
        if (is_statement) output_.edits().erase(expr.first);
        output_.lift(is_statement ? expr.mark : expr.first, expr.last, is_statement);
        if (names.empty()) return;
        put_first_in_list(expr.mark, captures);
        for (const Expr* use : is_helper ? holder->reads : std::vector{&expr}) {
            if (is_first_argument_of_pcall(*use))
                output_.edits().wrap(*use, "", ", " + captures);
            else
                put_first_in_list(use->parent->mark, captures);
        }
    }

    bool only_calls(const Expr& use, const Function& function) const {
        const Expr* call = use.parent;
        const bool is_callee = call && call->is(ExprKind::Call) && !call->is_method_call() && call->left == &use &&
                               chunk_.token(call->mark).is("(");
        return use.stat->scope == function.parent && (is_callee || is_first_argument_of_pcall(use));
    }

    /// Whether it has the same name at every call in `caller`, and keeps its value until that call returns.
    bool can_be_passed(const Variable& variable, const Function& caller) const {
        const auto namesakes = namesakes_.find({&caller, variable.name});
        const int rivals =
            (namesakes == namesakes_.end() ? 0 : namesakes->second) - (variable.scope == &caller ? 1 : 0);
        const auto is_elsewhere = [&](const Stat* stat) { return stat->scope != variable.scope; };
        // A write to a vector's component may be turned into an assignment of the local.
        const auto writes_component = [&](const Expr* read) {
            const Expr* index = read->parent;
            return variable.kind != VariableKind::Parameter && index && index->is_target && index->left == read &&
                   index->key().size() <= 1 && is_elsewhere(read->stat);
        };
        return rivals == 0 && (variable.scope == &caller || variable.is_file_level()) &&
               std::ranges::none_of(variable.assignments, is_elsewhere, &Assignment::stat) &&
               std::ranges::none_of(variable.reads, writes_component);
    }

    void put_first_in_list(TokenIndex opening, const std::string& names) {
        output_.edits().replace(opening, fmt::format("({}{}", names, chunk_.token(opening + 1).is(")") ? "" : ", "));
    }

    const Chunk& chunk_;
    Output& output_;
    std::vector<bool> has_child_; ///< By function.
    std::map<std::pair<const Function*, std::string_view>, int> namesakes_;
};

} // namespace

void lift_closures(const Chunk& chunk, Output& output) {
    if (!output.spills_globals()) Lifter(chunk, output).run();
}

} // namespace tutti::lua::source
