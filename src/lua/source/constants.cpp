// Starts from the hope that whatever looks constant is, and then lets each exception spoil all that is built on it.
// Hoping first is what lets functions that call each other be constants.
#include "source/constants.h"

#include "source/library.h"

#include <algorithm>

namespace tutti::lua::source {
namespace {

/// How many variables a table is followed through before it counts as escaped.
constexpr int kMaxAliases = 8;

bool is_condition(const Expr& expr) {
    const StatKind kind = expr.stat->kind;
    return !expr.parent && (kind == StatKind::If || kind == StatKind::While || kind == StatKind::Repeat);
}

class ConstantFinder {
public:
    explicit ConstantFinder(const Chunk& chunk)
        : chunk_(chunk), constants_(chunk.exprs.size()), heights_(chunk.exprs.size()),
          capturers_(chunk.variables.size()), own_methods_(defined_method_names(chunk)) {}

    std::vector<Constant> run() && {
        for (const Expr& expr : chunk_.exprs) {
            if (expr.is_file_level() || expr.function) constants_[expr.id] = classify(expr);
            const bool may_run_anything = expr.is(ExprKind::Call) && constants_[expr.id] == Constant::No;
            if (expr.is_file_level() && may_run_anything) interruptions_.push_back(expr.last);
        }
        for (const Stat* stat : chunk_.file().body)
            if (!stat->blocks.empty()) interruptions_.push_back(stat->last);
        std::sort(interruptions_.begin(), interruptions_.end());

        for (const Function& function : chunk_.functions) check_captures(function);
        for (const Variable& variable : chunk_.variables) check_uses(variable);
        spread_spoilage();
        return std::move(constants_);
    }

private:
    /// Some value inside a constant table: which constructor it is, if that is known, and how many levels of tables
    /// it may have.
    struct Part {
        const Expr* table = nullptr;
        int height = 0;
    };

    Constant of(const Expr* expr) const { return expr ? constants_[expr->id] : Constant::No; }

    Constant classify(const Expr& expr) {
        switch (expr.kind) {
        case ExprKind::Nil:
        case ExprKind::Boolean:
        case ExprKind::Number:
        case ExprKind::String: return Constant::Scalar;
        case ExprKind::Vararg: return Constant::No;
        case ExprKind::Function: return Constant::Function;
        case ExprKind::Name: return classify_name(expr);
        case ExprKind::Paren: return of(expr.left) == Constant::Table ? Constant::No : of(expr.left);
        case ExprKind::Index: return classify_index(expr);
        case ExprKind::Call: return classify_call(expr);
        case ExprKind::Table: return classify_table(expr);
        case ExprKind::Unary:
        case ExprKind::Binary: return classify_operation(expr);
        }
        return Constant::No;
    }

    Constant classify_name(const Expr& expr) const {
        if (expr.variable->kind == VariableKind::Global) return Constant::Scalar;
        return expr.is_target ? Constant::No : of(settled_value(*expr.variable));
    }

    Constant classify_index(const Expr& expr) const {
        if (of(expr.right) != Constant::Scalar) return Constant::No;
        if (of(expr.left) == Constant::Scalar && !library_name(expr).empty()) return Constant::Scalar;
        if (of(expr.left) == Constant::Vector && is_component(expr.key())) return Constant::Scalar;
        if (of(expr.left) != Constant::Table) return Constant::No;
        return member(whole(resolved(*expr.left)), expr.key()).height == 0 ? Constant::Scalar : Constant::No;
    }

    bool is_plain_value(const Expr* expr) const { return of(expr) == Constant::Scalar || of(expr) == Constant::Vector; }

    Constant classify_operation(const Expr& expr) const {
        if (expr.text == "#") return of(expr.left) == Constant::Table ? Constant::Scalar : Constant::No;
        if (!is_plain_value(expr.left) || (expr.right && !is_plain_value(expr.right))) return Constant::No;
        if (of(expr.left) != Constant::Vector && of(expr.right) != Constant::Vector) return Constant::Scalar;
        return is_one_of(expr.text, "+ - * /") ? Constant::Vector : Constant::No;
    }

    Constant classify_call(const Expr& expr) const {
        const auto is_plain = [&](const Expr* argument) { return is_plain_value(argument); };
        if (!is_plain(expr.left) || !std::all_of(expr.arguments.begin(), expr.arguments.end(), is_plain))
            return Constant::No;
        if (required_module(expr)) return Constant::Module;
        if (expr.is_method_call()) {
            if (of(expr.left) != Constant::Vector || !is_vector_method(expr.text)) return Constant::No;
            return is_one_of(expr.text, "length length2 dot distance angle") ? Constant::Scalar : Constant::Vector;
        }
        const std::string callee = library_callee(expr);
        if (is_vector_constructor(callee)) return Constant::Vector;
        return is_pure_scalar_function(callee) ? Constant::Scalar : Constant::No;
    }

    Constant classify_table(const Expr& expr) {
        int height = 0;
        bool has_plain_keys = true;
        for (const TableField& field : expr.fields) {
            const Constant value = of(field.value);
            if (value == Constant::No || value == Constant::Vector) return Constant::No;
            if (value == Constant::Table && !field.value->is(ExprKind::Table)) return Constant::No;
            if (field.key && of(field.key) != Constant::Scalar) return Constant::No;
            height = std::max(height, heights_[field.value->id]);
            if (field.key && !field.key->is(ExprKind::String)) has_plain_keys = false;
        }
        heights_[expr.id] = height + 1;
        for (const TableField& field : expr.fields)
            if (field.key && has_plain_keys) members_[{expr.id, field.key->text}] = field.value;
        return Constant::Table;
    }

    Part whole(const Expr& value) const {
        const bool is_unknown = !value.is(ExprKind::Table) && of(&value) == Constant::Table;
        return is_unknown ? Part{nullptr, chunk_.peak_nesting} : Part{&value, heights_[value.id]};
    }

    Part member(Part part, std::string_view key) const {
        const auto found = part.table && !key.empty() ? members_.find({part.table->id, key}) : members_.end();
        return found != members_.end() ? whole(*found->second) : Part{nullptr, part.height - 1};
    }

    /// A shared function keeps the variables of the first node's run. One that is assigned below the function must be
    /// assigned before anything can call the function or end the run.
    bool is_ready_for(const Expr& function, const Expr& value) const {
        const auto next = std::lower_bound(interruptions_.begin(), interruptions_.end(), function.last);
        return next == interruptions_.end() || *next > value.stat->last || value.stat->last <= function.last;
    }

    void check_captures(const Function& function) {
        for (const Variable* variable : function.captures) {
            capturers_[variable->id].push_back(function.expr);
            const Expr* value = settled_value(*variable);
            if (of(value) == Constant::No || !is_ready_for(*function.expr, *value)) spoil(function.expr);
        }
    }

    void check_uses(const Variable& variable) {
        const Expr* value = settled_value(variable);
        if (of(value) == Constant::Table && !is_only_read(variable, whole(resolved(*value)), 0)) spoil(value);
        const auto is_harmless = [&](const Expr* read) { return leaves_vector_alone(*read); };
        if (of(value) == Constant::Vector && !std::all_of(variable.reads.begin(), variable.reads.end(), is_harmless))
            spoil(value);
    }

    bool leaves_vector_alone(const Expr& use) const {
        const Expr* user = use.parent;
        if (!user) return is_condition(use);
        switch (user->kind) {
        case ExprKind::Paren: return leaves_vector_alone(*user);
        case ExprKind::Unary:
        case ExprKind::Binary: return !user->is_logical();
        case ExprKind::Index: return user->left == &use && !user->is_target;
        case ExprKind::Call:
            if (user->is_method_call())
                return is_vector_method(user->text) && (user->left == &use || !own_methods_.contains(user->text));
            return is_vector_constructor(library_callee(*user)) || is_one_of(library_callee(*user), "print tostring");
        default: return false;
        }
    }

    bool is_only_read(const Variable& variable, Part part, int aliases) const {
        if (part.height == 0) return true;
        if (aliases > kMaxAliases) return false;
        return std::all_of(variable.reads.begin(), variable.reads.end(),
                           [&](const Expr* read) { return is_only_read(read, part, aliases); });
    }

    /// Follows a table outwards through the expression that uses it, until nothing but scalars is left of it.
    bool is_only_read(const Expr* use, Part part, int aliases) const {
        for (; part.height > 0; use = use->parent) {
            const Expr* user = use->parent;
            if (use->held_by) return use->held_by->only_value() && is_only_read(*use->held_by, part, aliases + 1);
            if (!user) return is_condition(*use);
            if (user->is(ExprKind::Call)) return is_only_read_by_call(*user, *use, part, aliases);
            if (user->is(ExprKind::Index)) {
                if (user->left != use || user->is_target) return false;
                part = member(part, user->key());
            } else if (!user->is(ExprKind::Paren) && !user->is_logical()) {
                return is_one_of(user->text, "# not == ~=");
            }
        }
        return true;
    }

    bool is_only_read_by_call(const Expr& call, const Expr& table, Part part, int aliases) const {
        if (call.arguments.empty() || call.arguments.front() != &table) return false;
        const std::string callee = library_callee(call);
        if (is_one_of(callee, "type rawlen table.concat")) return true;
        if (is_one_of(callee, "next unpack table.unpack")) return part.height == 1;

        const Stat& loop = *call.stat;
        const bool drives_loop = loop.kind == StatKind::GenericFor && !call.parent && loop.values.size() == 1;
        if (!drives_loop || !is_one_of(callee, "pairs ipairs")) return false;
        return loop.variables.size() < 2 || is_only_read(*loop.variables[1], member(part, {}), aliases + 1);
    }

    void spoil(const Expr* expr) {
        if (of(expr) == Constant::No) return;
        constants_[expr->id] = Constant::No;
        spoiled_.push_back(expr);
    }

    void spread_spoilage() {
        while (!spoiled_.empty()) {
            const Expr& expr = *spoiled_.back();
            spoiled_.pop_back();
            spoil(expr.parent);
            if (!expr.held_by || settled_value(*expr.held_by) != &expr) continue;
            for (const Expr* read : expr.held_by->reads) spoil(read);
            for (const Expr* function : capturers_[expr.held_by->id]) spoil(function);
        }
    }

    const Chunk& chunk_;
    std::vector<Constant> constants_;
    std::vector<int> heights_;
    std::vector<std::vector<const Expr*>> capturers_;
    std::unordered_set<std::string_view> own_methods_;
    std::map<std::pair<std::size_t, std::string_view>, const Expr*> members_;
    std::vector<TokenIndex> interruptions_; ///< Where the file may call its own functions, or stop.
    std::vector<const Expr*> spoiled_;
};

} // namespace

std::vector<Constant> find_constants(const Chunk& chunk) { return ConstantFinder(chunk).run(); }

const Expr* settled_value(const Variable& variable) {
    const Expr* value = variable.only_value();
    if (!value || !variable.is_file_level() || !value->is_file_level() || may_repeat(*value)) return nullptr;
    return value->stat->kind == StatKind::Local || !value->stat->is_nested ? value : nullptr;
}

bool may_repeat(const Expr& expr) { return expr.stat->in_loop || expr.stat->scope->has_labels; }

} // namespace tutti::lua::source
