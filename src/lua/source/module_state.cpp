#include "source/module_state.h"

#include "source/declarations.h"
#include "source/library.h"

#include <algorithm>

namespace tutti::lua::source {
namespace {

/// Whether the object is a table that the function around it has just made, as a constructor's is.
bool is_fresh(const Expr& object) {
    const Variable* variable = object.variable;
    if (!variable || variable->is_file_level() || variable->scope != object.stat->scope) return false;
    const Expr& origin = without_setmetatable(resolved(object));
    return origin.is(ExprKind::Table) && origin.stat->scope == variable->scope;
}

/// The writes to tables that exist already.
std::vector<const Access*> mutations(const Moves& moves) {
    std::vector<const Access*> found;
    for (const auto* accesses : {&moves.stores, &moves.reshuffles}) {
        for (const Access& access : *accesses)
            if (access.site && access.site != access.object && !is_fresh(*access.object)) found.push_back(&access);
    }
    return found;
}

/// By function id: whether it can run once the file has loaded.
std::vector<bool> find_late_functions(const Chunk& chunk, const Calls& calls) {
    std::vector<std::vector<const Function*>> called_by(chunk.functions.size());
    for (const CallSite& site : calls.sites()) {
        auto& called = called_by[site.expr->stat->scope->id];
        called.insert(called.end(), site.functions.begin(), site.functions.end());
    }
    std::vector<const Function*> pending;
    for (const Function& function : chunk.functions)
        if (function.parent && calls.escapes(function)) pending.push_back(&function);

    std::vector<bool> is_late(chunk.functions.size());
    while (!pending.empty()) {
        const std::size_t id = pending.back()->id;
        pending.pop_back();
        if (is_late[id]) continue;
        is_late[id] = true;
        pending.insert(pending.end(), called_by[id].begin(), called_by[id].end());
    }
    return is_late;
}

/// The tables that the file gives to a module's function which changes them.
std::vector<const Expr*> changed_arguments(const Calls& calls, const SourceOptions& options) {
    std::vector<const Expr*> found;
    if (!options.effects_of) return found;
    for (const CallSite& site : calls.sites()) {
        if (!site.module) continue;
        const std::string_view function = site.callee ? resolved(*site.callee).key() : site.method;
        const Effects effects = options.effects_of(*site.module).value_or(Effects{});
        for (const auto& [name, position] : effects.changed_parameters)
            if (name == function && position < site.arguments.size()) found.push_back(site.arguments[position]);
    }
    return found;
}

/// The tables that the file changes, itself or through a module's function.
std::vector<const Expr*> changed_tables(const Calls& calls, const Moves& moves, const SourceOptions& options) {
    std::vector<const Expr*> tables = changed_arguments(calls, options);
    for (const Access* mutation : mutations(moves)) tables.push_back(mutation->object);
    return tables;
}

/// By group: whether it is one of these tables, or holds one at any depth.
std::vector<bool> groups_around(const std::vector<const Expr*>& tables, const Aliases& aliases) {
    std::vector<std::vector<Aliases::Group>> holders(aliases.size());
    for (Aliases::Group group = 0; group < aliases.size(); ++group)
        for (const auto& [key, field] : aliases.fields(group))
            if (key != "__index") holders[aliases.group_of(field)].push_back(group);

    std::vector<Aliases::Group> pending(tables.size());
    std::ranges::transform(tables, pending.begin(), [&](const Expr* table) { return aliases.group_of(table->id); });
    std::vector<bool> is_changed(aliases.size());
    while (!pending.empty()) {
        const Aliases::Group group = pending.back();
        pending.pop_back();
        if (is_changed[group]) continue;
        is_changed[group] = true;
        pending.insert(pending.end(), holders[group].begin(), holders[group].end());
    }
    return is_changed;
}

} // namespace

std::vector<bool> find_changed_groups(const Calls& calls, const Moves& moves, const Aliases& aliases,
                                      const SourceOptions& options) {
    return groups_around(changed_tables(calls, moves, options), aliases);
}

void find_changed_parameters(const Chunk& chunk, const Moves& moves, const Aliases& aliases,
                             const std::vector<bool>& is_changed, Effects& effects) {
    for (const Expr& expr : chunk.exprs) {
        const Function* function = resolved(expr).function;
        const std::string_view name = function ? field_name_of(expr) : "";
        for (std::size_t i = 0; !name.empty() && i < function->parameters.size(); ++i) {
            // A `self` is one group with all instances of its class, so it says nothing about this function.
            const Variable* parameter = function->parameters[i];
            if (parameter != self_of(*function) && is_changed[aliases.group_of(moves.cell(*parameter))])
                effects.changed_parameters.emplace(name, i);
        }
    }
}

void find_requirements(const Chunk& chunk, const Aliases& aliases, const std::vector<bool>& is_changed,
                       LoweredSource& lowered) {
    std::unordered_map<std::string_view, std::size_t> listed;
    for (const Expr& expr : chunk.exprs) {
        if (const auto module = required_module(expr)) {
            const auto [position, is_new] = listed.emplace(*module, lowered.requirements.size());
            if (is_new) lowered.requirements.push_back({std::string(*module), chunk.token(expr.first).line});
            if (is_changed[aliases.group_of(expr.id)]) lowered.requirements[position->second].assigns_fields = true;
        } else if (expr.variable && !expr.is_target && library_name(expr) == "require") {
            const bool is_followed =
                expr.parent ? required_module(*expr.parent).has_value() : expr.held_by && expr.held_by->only_value();
            if (!is_followed) lowered.requires_by_computed_name = true;
        }
    }
}

bool changes_self(const Chunk& chunk, const Moves& moves, const Aliases& aliases) {
    std::vector<Cell> selves;
    for (const Function& function : chunk.functions)
        if (const Variable* self = self_of(function)) selves.push_back(moves.cell(*self));
    const std::vector<bool> is_in_self = aliases.reachable_from(std::move(selves));
    return std::ranges::any_of(mutations(moves), [&](const Access* write) {
        return !write->site->is_file_level() && write->key != "__index" &&
               is_in_self[aliases.group_of(write->object->id)];
    });
}

void find_singletons(const Calls& calls, const SourceOptions& options, LoweredSource& lowered) {
    if (!options.effects_of) return;
    for (const CallSite& site : calls.sites()) {
        // `Class:new()` and `Base:extend()` are called on the module too, but for their results.
        if (site.callee || !site.module || !(site.drops_result() || is_node_callback(site.method))) continue;
        if (!options.effects_of(*site.module).value_or(Effects{}).changes_self) continue;
        for (Requirement& requirement : lowered.requirements)
            if (requirement.module == *site.module) requirement.assigns_fields = true;
    }
}

void find_kept_instances(const Chunk& chunk, const Calls& calls, const SourceOptions& options, Effects& effects) {
    if (!options.effects_of) return;
    std::unordered_set<const Variable*> given_functions;
    for (const Expr& expr : chunk.exprs)
        if (expr.function && expr.stored_at) given_functions.insert(expr.stored_at->left->variable);

    const std::vector<bool> is_late = find_late_functions(chunk, calls);
    for (const CallSite& site : calls.sites()) {
        if (!site.module || site.drops_result() || is_late[site.expr->stat->scope->id]) continue;
        if (!options.effects_of(*site.module).value_or(Effects{}).changes_self) continue;
        const std::string_view function = site.callee ? resolved(*site.callee).key() : site.method;
        const bool is_class = function != "new" && site.expr->held_by && given_functions.contains(site.expr->held_by);
        (is_class ? effects.changes_self : effects.keeps_state) = true;
    }
}

bool changes_own_state(const Chunk& chunk, const Calls& calls, const Moves& moves, const Aliases& aliases,
                       const SourceOptions& options) {
    const std::vector<bool> is_late = find_late_functions(chunk, calls);
    std::vector<Cell> roots;
    if (const Expr* returned = returned_table(chunk)) roots.push_back(returned->id);
    for (const Variable& variable : chunk.variables) {
        // The locals of a function that ran at load live on in its closures, as file-level ones do.
        if (!variable.scope || is_late[variable.scope->id]) continue;
        for (const Assignment& assignment : variable.assignments)
            if (is_late[assignment.stat->scope->id]) return true;
        roots.push_back(moves.cell(variable));
    }
    const std::vector<bool> is_state = aliases.reachable_from(std::move(roots));
    const auto is_state_in_use = [&](const Expr* table) {
        return is_late[table->stat->scope->id] && is_state[aliases.group_of(table->id)];
    };
    const auto changes_state = [&](const Access* write) {
        return write->key != "__index" && is_state_in_use(write->object);
    };
    return std::ranges::any_of(mutations(moves), changes_state) ||
           std::ranges::any_of(changed_arguments(calls, options), is_state_in_use);
}

std::vector<std::string> find_state_variables(const Chunk& chunk, const Calls& calls, const Moves& moves,
                                              const Aliases& aliases, const SourceOptions& options) {
    const std::vector<bool> is_late = find_late_functions(chunk, calls);
    std::vector<const Expr*> tables = changed_tables(calls, moves, options);
    std::erase_if(tables, [&](const Expr* table) { return !is_late[table->stat->scope->id]; });
    const std::vector<bool> is_changed = groups_around(tables, aliases);
    const auto is_late_assignment = [&](const Assignment& assignment) { return is_late[assignment.stat->scope->id]; };
    const Expr* returned = returned_table(chunk);

    // At run time a captured variable is known only by its name.
    std::unordered_map<std::string_view, std::unordered_set<const Variable*>> captured;
    for (const Function& function : chunk.functions)
        for (const Variable* variable : function.captures) captured[variable->name].insert(variable);

    std::vector<std::string> names;
    for (const Variable& variable : chunk.variables) {
        if (captured[variable.name] != std::unordered_set{&variable}) continue;
        if (!variable.scope || is_late[variable.scope->id] || (returned && returned->variable == &variable)) continue;
        if (const Expr* value = variable.only_value();
            value && value->is_file_level() && (value->function || required_module(*value)))
            continue;
        if (std::ranges::any_of(variable.assignments, is_late_assignment) ||
            is_changed[aliases.group_of(moves.cell(variable))])
            names.emplace_back(variable.name);
    }
    return names;
}

} // namespace tutti::lua::source
