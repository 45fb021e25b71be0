#include "source/aliases.h"

#include "source/declarations.h"
#include "source/library.h"

#include <utility>

namespace tutti::lua::source {
namespace {

/// The table that a function is written as a field of, or null.
const Expr* owner_of(const Function& function) {
    const Expr& expr = *function.expr;
    if (expr.stored_at) return expr.stored_at->left;
    return expr.parent && expr.parent->is(ExprKind::Table) ? expr.parent : nullptr;
}

/// One expression that stands for a table under all its names: where it is made, if that is known.
const Expr* identity_of(const Expr& table) {
    const Expr& value = without_setmetatable(resolved(table));
    const Variable* variable = value.variable;
    return variable && !variable->reads.empty() ? variable->reads.front() : &value;
}

/// Tables whose methods are called on other tables: classes, and the bases of scripts.
std::unordered_set<const Expr*> find_classes(const Chunk& chunk) {
    std::unordered_set<const Expr*> classes;
    const auto add = [&](const Expr& table) {
        const Function* method = is_named_self(table) ? table.variable->scope : nullptr;
        const Expr* owner = method && self_of(*method) == table.variable ? owner_of(*method) : nullptr;
        classes.insert(identity_of(owner ? *owner : table));
    };
    for (const Expr& expr : chunk.exprs) {
        if (expr.arguments.size() == 2 && library_callee(expr) == "setmetatable") add(*expr.arguments.back());
        if (!expr.is(ExprKind::Name) && !expr.function) continue;

        const std::string_view field = field_name_of(expr);
        if (field == "__index" && expr.variable) add(expr);
        if (expr.function && is_node_callback(field)) add(*owner_of(*expr.function));

        const Expr* user = expr.parent;
        if (!is_named_self(expr) || !user || user->left != &expr) continue;
        if (is_vector_field(user->key()) || is_one_of(user->text, "parent children uid create hasTag lookAt emit"))
            add(expr);
    }
    return classes;
}

} // namespace

Aliases::Aliases(const Chunk& chunk, const Calls& calls, const Moves& moves, bool is_module) {
    while (groups_.size() < moves.cell_count) add_group();
    for (const Move& copy : moves.copies) merge(copy.from, copy.to);
    for (const Access& load : moves.loads) link(load);
    for (const Access& store : moves.stores) link(store);
    link_selves(chunk, calls, moves, is_module);
}

Aliases::Group Aliases::group_of(Cell cell) const {
    while (groups_[cell].parent != cell) cell = groups_[cell].parent;
    return cell;
}

std::vector<bool> Aliases::reachable_from(std::vector<Cell> roots) const {
    std::vector<bool> reached(size());
    while (!roots.empty()) {
        const Group group = group_of(roots.back());
        roots.pop_back();
        if (reached[group]) continue;
        reached[group] = true;
        for (const auto& [key, field] : fields(group)) roots.push_back(field);
    }
    return reached;
}

Aliases::Group Aliases::add_group() {
    groups_.push_back({.parent = groups_.size()});
    return groups_.back().parent;
}

void Aliases::merge(Cell a, Cell b) {
    pending_.push_back({a, b});
    merge_pending();
}

void Aliases::merge_pending() {
    while (!pending_.empty()) {
        Group small = group_of(pending_.back().from);
        Group large = group_of(pending_.back().to);
        pending_.pop_back();
        if (small == large) continue;
        if (groups_[small].members > groups_[large].members) std::swap(small, large);
        if (groups_[small].is_blurred != groups_[large].is_blurred) blur(groups_[small].is_blurred ? large : small);

        Node& kept = groups_[large];
        Node& absorbed = groups_[small];
        absorbed.parent = large;
        kept.members += absorbed.members;
        if (absorbed.fields.size() > kept.fields.size()) kept.fields.swap(absorbed.fields);
        for (const auto& [key, field] : std::exchange(absorbed.fields, {}))
            pending_.push_back({kept.fields.emplace(key, field).first->second, field});
    }
}

void Aliases::blur(Group group) {
    Node& node = groups_[group];
    node.is_blurred = true;
    for (const auto& [key, field] : std::exchange(node.fields, {}))
        pending_.push_back({node.fields.emplace("", field).first->second, field});
}

void Aliases::link(const Access& access) {
    // Such a field gives copies.
    if (is_vector_field(access.key)) return;
    const Group object = group_of(access.object->id);
    if (access.key.empty() && !groups_[object].is_blurred) blur(object);
    merge(groups_[object].fields.emplace(slot_of(object, access.key), access.value).first->second, access.value);
}

/// Says what each `self` is: the script's table, the table that its method belongs to, or an instance of that table.
void Aliases::link_selves(const Chunk& chunk, const Calls& calls, const Moves& moves, bool is_module) {
    const Expr* script = is_module ? nullptr : returned_table(chunk);
    std::unordered_set<const Expr*> classes = find_classes(chunk);
    if (script) classes.erase(identity_of(*script));

    std::map<Cell, Cell> instances;
    const auto link_instance = [&](Cell instance, const Expr& of_class) {
        merge(instances.emplace(identity_of(of_class)->id, instance).first->second, instance);
    };
    for (const Function& function : chunk.functions) {
        if (function.parameters.empty() || (!self_of(function) && !calls.is_timer_callback(function))) continue;
        const Cell self = moves.cell(*function.parameters.front());
        const Expr* owner = owner_of(function);
        if (owner && classes.contains(identity_of(*owner))) {
            link_instance(self, *owner);
        } else if (owner && (function.has_implicit_self || !script)) {
            merge(self, owner->id);
        } else if (script && calls.escapes(function)) {
            merge(self, script->id);
        }
    }
    for (const CallSite& site : calls.sites()) {
        if (site.library != "setmetatable" || site.arguments.size() != 2 || site.expr->is_file_level()) continue;
        const Expr& metatable = *site.arguments.back();
        if (is_named_self(metatable)) {
            merge(site.expr->id, metatable.id);
        } else {
            link_instance(site.expr->id, metatable);
        }
    }

    // An instance shares the tables that it inherits.
    for (const auto& [of_class, instance] : instances) {
        const Fields& inherited = fields(group_of(of_class));
        for (const auto& [key, field] : fields(group_of(instance))) {
            const auto shared = inherited.find(key);
            if (shared != inherited.end() && key != "__index") pending_.push_back({shared->second, field});
        }
    }
    merge_pending();
}

} // namespace tutti::lua::source
