// Tells what each call in a file calls, as far as names can.
#pragma once

#include "source/ast.h"

#include <optional>
#include <unordered_map>

namespace tutti::lua::source {

/// A call, seen through `pcall`, `xpcall` and `self:start`: `pcall(f, x)` is a call of `f` with `x`.
struct CallSite {
    const Expr* expr = nullptr;
    const Expr* callee = nullptr;   ///< Null in a method call.
    const Expr* receiver = nullptr; ///< The `a` of `a:f()` or `a.f()`.
    std::string_view method;
    std::vector<const Expr*> arguments; ///< A method's receiver comes first.

    std::string library;                    ///< The library function that it calls.
    std::optional<std::string_view> module; ///< The module whose function it calls.
    std::vector<const Function*> functions; ///< The file's own functions that it may call.

    /// A method of vectors, strings, assets or timers, or one that only asks a node something.
    bool is_read_only_method() const;
    /// Whether it is a statement, and so made for its effect alone.
    bool drops_result() const { return !expr->parent && expr->stat->kind == StatKind::Call; }
};

class Calls {
public:
    explicit Calls(const Chunk& chunk);

    const std::deque<CallSite>& sites() const { return sites_; }
    const CallSite& site(const Expr& call) const { return *by_expr_.at(&call); }

    /// Whether the function can be called in ways that `sites` does not show.
    bool escapes(const Function& function) const;
    /// Whether it is handed to `self:after` or `self:every`, which call it with `self`.
    bool is_timer_callback(const Function& function) const { return timer_callbacks_.contains(&function); }

private:
    CallSite describe(const Expr& call);
    void look_through_wrapper(CallSite& site);
    std::vector<const Function*> functions_named(std::string_view name) const;

    std::deque<CallSite> sites_;
    std::unordered_map<const Expr*, const CallSite*> by_expr_;
    std::unordered_map<std::string_view, std::vector<const Function*>> by_field_name_;
    std::unordered_set<const Expr*> callees_;
    std::unordered_set<const Function*> timer_callbacks_;
};

/// The module, if the expression is the result of a literal `require` or a field reached from one.
std::optional<std::string_view> module_of(const Expr& expr);

} // namespace tutti::lua::source
