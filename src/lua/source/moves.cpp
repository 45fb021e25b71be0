#include "source/moves.h"

#include "source/library.h"

namespace tutti::lua::source {
namespace {

bool gives_node_list(const CallSite& site) {
    return is_one_of(site.method, "children search") ||
           is_one_of(site.library, "toast.tagged toast.within Physics.overlapSphere Physics.overlapBox");
}

bool never_gives_node(std::string_view library) {
    return is_one_of(library.substr(0, library.find('.')), "math string utf8 table quat Time") ||
           is_vector_constructor(library) ||
           is_one_of(library, "tostring tonumber type require getmetatable toast.load toast.restore Physics.raycast");
}

/// The state that a node's getter reports on, if that can change while scripts run.
std::string_view state_behind(const CallSite& site) {
    if (site.method == "forward") return "rotation";
    if (site.method == "hasTag") return "tag";
    return site.method == "enabled" && site.is_read_only_method() ? site.method : "";
}

class MoveCollector {
public:
    MoveCollector(const Calls& calls, Moves& moves) : calls_(calls), moves_(moves) {}

    void collect(const Expr& expr) {
        if (expr.is_target) return;
        switch (expr.kind) {
        case ExprKind::Name: return name(expr);
        case ExprKind::Vararg: return copy(moves_.varargs(*expr.stat->scope), expr.id);
        case ExprKind::Paren: return copy(expr.left->id, expr.id);
        case ExprKind::Function: return function(*expr.function);
        case ExprKind::Table: return table(expr);
        case ExprKind::Index: return index(expr);
        case ExprKind::Call: return call(calls_.site(expr));
        case ExprKind::Unary:
        case ExprKind::Binary: return operation(expr);
        default: return;
        }
    }

    void collect(const Stat& stat) {
        if (stat.kind == StatKind::GenericFor) return generic_for(stat);
        for (const Expr* value : stat.values) {
            if (stat.kind == StatKind::Return) copy(value->id, moves_.results(*stat.scope));
            if (stat.kind == StatKind::NumericFor) derive(value->id, moves_.cell(*stat.variables.front()));
        }
        for (std::size_t i = 0; stat.kind == StatKind::Local && i < stat.variables.size(); ++i)
            if (const Expr* value = value_at(stat.values, i)) copy(value->id, moves_.cell(*stat.variables[i]));
        for (std::size_t i = 0; i < stat.targets.size(); ++i) assign(*stat.targets[i], value_at(stat.values, i));
    }

private:
    void copy(Cell from, Cell to) { moves_.copies.push_back({from, to}); }
    void derive(Cell from, Cell to) { moves_.derivations.push_back({from, to}); }

    void store(const Expr& object, std::string_view key, const Expr* value, const Expr& site) {
        const bool is_placeholder = !value || value->is(ExprKind::Nil) || value->is(ExprKind::Boolean);
        (is_placeholder ? moves_.reshuffles : moves_.stores)
            .push_back({&object, key, value ? value->id : moves_.add_cell(), &site});
    }

    void assign(const Expr& target, const Expr* value) {
        if (target.variable) {
            if (value) copy(value->id, moves_.cell(*target.variable));
            return;
        }
        store(*target.left, target.key(), value, target);
        // Writing a component writes the field that holds the vector.
        if (const Expr* holder = vector_holder(target); holder && is_vector_field(holder->key())) {
            const Cell vector = moves_.add_cell();
            if (value) derive(value->id, vector);
            moves_.stores.push_back({holder->left, holder->key(), vector, &target});
        }
    }

    void name(const Expr& expr) {
        if (expr.variable->kind != VariableKind::Global) return copy(moves_.cell(*expr.variable), expr.id);
        // Such as the marker in `M.target = Node`.
        if (!is_library_global(expr.variable->name)) moves_.unknowns.push_back(expr.id);
    }

    void function(const Function& function) {
        derive(moves_.results(function), function.expr->id);
        if (!calls_.escapes(function)) return;
        moves_.unknowns.push_back(moves_.varargs(function));
        for (const Variable* parameter : function.parameters) {
            const bool is_first = parameter == function.parameters.front();
            if (!is_first || (!self_of(function) && !calls_.is_timer_callback(function)))
                moves_.unknowns.push_back(moves_.cell(*parameter));
        }
    }

    void table(const Expr& expr) {
        for (const TableField& field : expr.fields)
            store(expr, field.key && field.key->is(ExprKind::String) ? field.key->text : "", field.value, expr);
    }

    void index(const Expr& expr) {
        if (!library_name(expr).empty()) return;
        moves_.loads.push_back({expr.left, expr.key(), expr.id, &expr});
        derive(expr.right->id, expr.id);
    }

    void operation(const Expr& expr) {
        if (expr.text == "#") moves_.inspections.push_back({expr.left, {}, expr.id, &expr});
        // The left operand of `and` is the result only when it is nil or false.
        (expr.text == "or" ? moves_.copies : moves_.derivations).push_back({expr.left->id, expr.id});
        if (expr.right) (expr.is_logical() ? moves_.copies : moves_.derivations).push_back({expr.right->id, expr.id});
    }

    void generic_for(const Stat& stat) {
        const Expr& iterator = *stat.values.front();
        const bool is_next = library_name(iterator) == "next" && stat.values.size() > 1;
        if (is_next) moves_.loads.push_back({stat.values[1], {}, iterator.id, &iterator});
        const bool walks_table = is_next || is_one_of(library_callee(iterator), "pairs ipairs");

        for (const Variable* variable : stat.variables) {
            const Cell cell = moves_.cell(*variable);
            if (walks_table && variable != stat.variables.front()) {
                copy(iterator.id, cell);
            } else {
                derive(iterator.id, cell);
                moves_.unknowns.push_back(cell);
            }
        }
    }

    void call(const CallSite& site) {
        const Cell result = site.expr->id;
        for (const Function* function : site.functions) enter(site, *function);
        if (!site.functions.empty() && !site.is_read_only_method()) return;
        if (!site.arguments.empty() && table_function(site)) return;

        if (site.callee) derive(site.callee->id, result);
        for (const Expr* argument : site.arguments)
            if (!is_named_self(*argument)) derive(argument->id, result);
        if (const std::string_view state = state_behind(site); !state.empty())
            moves_.inspections.push_back({site.receiver, state, result, site.expr});

        if (gives_node_list(site)) {
            const Cell node = moves_.add_cell();
            moves_.unknowns.push_back(node);
            moves_.stores.push_back({site.expr, {}, node, nullptr});
        } else if (site.is_read_only_method() ? is_one_of(site.method, "find parent")
                                              : !never_gives_node(site.library)) {
            moves_.unknowns.push_back(result);
        }
    }

    void enter(const CallSite& site, const Function& function) {
        copy(moves_.results(function), site.expr->id);
        const auto& parameters = function.parameters;
        const auto& arguments = site.arguments;
        // Whatever a method is called on, in there `self` is the object itself and not some other node.
        const std::size_t first = !site.method.empty() && self_of(function) ? 1 : 0;
        for (std::size_t i = first; i < arguments.size(); ++i)
            copy(arguments[i]->id, i < parameters.size() ? moves_.cell(*parameters[i]) : moves_.varargs(function));
        if (arguments.empty() || !arguments.back()->has_many_values()) return;
        for (std::size_t i = arguments.size(); i < parameters.size(); ++i)
            copy(arguments.back()->id, moves_.cell(*parameters[i]));
        copy(arguments.back()->id, moves_.varargs(function));
    }

    /// Handles the library functions that move values into, out of or through tables. False for any other.
    bool table_function(const CallSite& site) {
        const std::string& name = site.library;
        const Expr& call = *site.expr;
        const Expr& first = *site.arguments.front();
        const Access whole{&first, {}, call.id, &call};
        if (name.starts_with("table.") && name != "table.pack") moves_.inspections.push_back(whole);

        if (is_one_of(name, "pairs ipairs next rawget unpack table.unpack")) {
            moves_.loads.push_back(whole);
        } else if (is_one_of(name, "table.remove table.sort")) {
            moves_.loads.push_back(whole);
            moves_.reshuffles.push_back(whole);
        } else if (is_one_of(name, "table.insert rawset")) {
            const Expr* key = name == "rawset" && site.arguments.size() > 1 ? site.arguments[1] : nullptr;
            store(first, key && key->is(ExprKind::String) ? key->text : "", site.arguments.back(), call);
        } else if (name == "table.move") {
            const Expr* destination = site.arguments.size() > 4 ? site.arguments[4] : &first;
            const Cell item = moves_.add_cell();
            moves_.loads.push_back({&first, {}, item, &call});
            moves_.stores.push_back({destination, {}, item, &call});
            copy(destination->id, call.id);
        } else if (name == "table.pack") {
            for (const Expr* argument : site.arguments) moves_.stores.push_back({&call, {}, argument->id, nullptr});
        } else if (is_one_of(name, "setmetatable assert")) {
            copy(first.id, call.id);
        } else if (name == "select") {
            copy(site.arguments.back()->id, call.id);
        } else {
            return false;
        }
        return true;
    }

    const Calls& calls_;
    Moves& moves_;
};

} // namespace

Moves::Moves(const Chunk& chunk, const Calls& calls)
    : first_variable_(chunk.exprs.size()), first_function_(first_variable_ + chunk.variables.size()) {
    cell_count = first_function_ + 2 * chunk.functions.size();
    MoveCollector collector(calls, *this);
    for (const Expr& expr : chunk.exprs) collector.collect(expr);
    for (const Stat& stat : chunk.stats) collector.collect(stat);
}

const Variable* self_of(const Function& function) {
    const auto& parameters = function.parameters;
    return !parameters.empty() && parameters.front()->name == "self" ? parameters.front() : nullptr;
}

bool is_named_self(const Expr& expr) { return expr.variable && expr.variable->name == "self"; }

} // namespace tutti::lua::source
