#include "source/calls.h"

#include "source/library.h"

#include <algorithm>

namespace tutti::lua::source {
namespace {

/// A call that may reach more functions than this counts as unknown, which keeps the analyses linear.
constexpr std::size_t kMaxFunctionsPerCall = 16;

/// Empty unless all that the expression can be is known.
std::vector<const Function*> functions_in(const Expr& callee) {
    const Expr& value = resolved(callee);
    if (value.function) return {value.function};
    const Variable* variable = value.variable;
    if (!variable || variable->assignments.size() > kMaxFunctionsPerCall) return {};
    if (variable->kind != VariableKind::Local && variable->kind != VariableKind::PrivateGlobal) return {};

    std::vector<const Function*> functions;
    for (const Assignment& assignment : variable->assignments) {
        if (!assignment.value || !assignment.value->function) return {};
        functions.push_back(assignment.value->function);
    }
    return functions;
}

} // namespace

bool CallSite::is_read_only_method() const {
    return is_vector_method(method) || is_string_method(method) || is_node_query(method) ||
           is_one_of(method, "path type hasValue data cancel") || (method == "enabled" && arguments.size() == 1);
}

Calls::Calls(const Chunk& chunk) {
    for (const Expr& expr : chunk.exprs) {
        const Function* function = resolved(expr).function;
        const std::string_view name = function ? field_name_of(expr) : "";
        if (!name.empty()) by_field_name_[name].push_back(function);
    }
    for (const Expr& expr : chunk.exprs)
        if (expr.is(ExprKind::Call)) by_expr_[&expr] = &sites_.emplace_back(describe(expr));
}

CallSite Calls::describe(const Expr& call) {
    CallSite site{.expr = &call, .method = call.text};
    if (call.is_method_call()) {
        site.arguments.push_back(call.left);
    } else {
        site.callee = call.left;
    }
    site.arguments.insert(site.arguments.end(), call.arguments.begin(), call.arguments.end());
    look_through_wrapper(site);

    if (!site.callee) {
        site.receiver = call.left;
        site.module = site.is_read_only_method() ? std::nullopt : module_of(*site.receiver);
        if (!site.module) site.functions = functions_named(site.method);
        return site;
    }
    site.library = library_name(*site.callee);
    site.module = module_of(*site.callee);
    if (site.callee->is(ExprKind::Index)) site.receiver = site.callee->left;
    if (!site.library.empty() || site.module) return site;

    site.functions = site.receiver ? functions_named(site.callee->key()) : functions_in(*site.callee);
    if (!site.functions.empty()) callees_.insert(site.callee);
    return site;
}

void Calls::look_through_wrapper(CallSite& site) {
    auto& arguments = site.arguments;
    const std::string wrapper = library_callee(*site.expr);
    const bool is_node_method = !by_field_name_.contains(site.method);
    if (const std::size_t own = wrapper == "xpcall" ? 2 : 1;
        is_one_of(wrapper, "pcall xpcall") && arguments.size() >= own) {
        site.callee = arguments.front();
        arguments.erase(arguments.begin(), arguments.begin() + static_cast<std::ptrdiff_t>(own));
    } else if (is_node_method && site.method == "start" && arguments.size() >= 2 && resolved(*arguments[1]).function) {
        site.callee = arguments[1];
        site.method = {};
        arguments.erase(arguments.begin() + 1);
    } else if (is_node_method && is_one_of(site.method, "after every")) {
        timer_callbacks_.insert(resolved(*arguments.back()).function);
    }
}

std::vector<const Function*> Calls::functions_named(std::string_view name) const {
    const auto found = by_field_name_.find(name);
    if (found == by_field_name_.end() || found->second.size() > kMaxFunctionsPerCall) return {};
    return found->second;
}

bool Calls::escapes(const Function& function) const {
    const auto is_called = [&](const Expr* use) { return callees_.contains(use); };
    const Variable* holder = function.expr->held_by;
    return holder ? !holder->scope || !std::all_of(holder->reads.begin(), holder->reads.end(), is_called)
                  : !is_called(function.expr);
}

std::optional<std::string_view> module_of(const Expr& expr) {
    constexpr int kLongestPath = 8;
    const Expr* value = &resolved(expr);
    for (int i = 0; i < kLongestPath && value->is(ExprKind::Index); ++i) value = &resolved(*value->left);
    return required_module(*value);
}

} // namespace tutti::lua::source
