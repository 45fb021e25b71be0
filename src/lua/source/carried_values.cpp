// Walks each function in the order it runs, with the file's helpers inlined, both arms of each branch taken, and each
// loop run twice. Every read is remembered, a change makes the reads of other receivers stale, and a store is checked
// against those. A file too tangled to walk in bounded time counts as carrying.
#include "source/carried_values.h"

#include "source/declarations.h"
#include "source/library.h"
#include "source/places.h"

#include <algorithm>
#include <utility>

namespace tutti::lua::source {
namespace {

constexpr int kMaxDepth = 400;
constexpr std::size_t kBaseSteps = 2'000'000;
constexpr std::size_t kStepsPerToken = 200;

struct Value {
    Place place = Places::kNowhere; ///< Where it is from; for an object, its identity.
    ReadSet reads;                  ///< What it depends on.

    void depend_on(const ReadSet& more) { reads.insert(more.begin(), more.end()); }
};

/// Where the ways out of a function that is being walked lead.
struct Frame {
    const Function* function = nullptr;
    Place spellings = Places::kNowhere; ///< Holds the identities of values that are known only by how they are written.
    History returned{.is_reachable = false};
    History broken{.is_reachable = false};
    std::map<std::string_view, History> jumps;
    Value result;
    Value varargs;
};

class CarryFinder {
public:
    CarryFinder(const Chunk& chunk, const Calls& calls, const Changes& changes)
        : chunk_(chunk), calls_(calls), changes_(changes),
          steps_left_(kBaseSteps + kStepsPerToken * chunk.lexed.tokens.size()) {
        const Expr* script = returned_table(chunk);
        for (const Variable& variable : chunk.variables) {
            const bool is_self = (script && script->variable == &variable) ||
                                 (variable.kind == VariableKind::Parameter && variable.name == "self");
            homes_.push_back(places_.field(variables_, std::to_string(variable.id)));
            own_identities_.push_back(is_self ? Places::kSelf : homes_.back());
        }
        identities_ = own_identities_;
        for (const Expr& expr : chunk.exprs) note_assigner(expr);
    }

    bool run() {
        for (const Function& function : chunk_.functions) {
            if (!function.parent) continue;
            now_ = {};
            invoke(function, {});
        }
        return found_;
    }

private:
    void note_assigner(const Expr& target) {
        if (!target.is_target || target.is_file_level()) return;
        const Function* function = target.stat->scope;
        if (is_one_of(field_name_of(*function->expr), "init load begin")) return;
        assigners_[target.variable ? target.variable->name : target.key()].insert(function);
    }

    /// Whether the target is private to the function that assigns it, so that no other has an update to lose.
    bool is_exclusive(const Expr& target, Place place) const {
        const bool is_private =
            target.variable || (target.key().starts_with('_') && places_.parent(place) == Places::kSelf);
        const auto found = assigners_.find(target.variable ? target.variable->name : target.key());
        return is_private &&
               (found == assigners_.end() || (found->second.size() == 1 && found->second.contains(target.stat->scope)));
    }

    /// False once the answer is known.
    bool spend(std::size_t steps) {
        if (steps > steps_left_ || depth_ > kMaxDepth) found_ = true;
        steps_left_ -= std::min(steps, steps_left_);
        return !found_;
    }

    History fork() {
        spend(now_.size());
        return now_;
    }

    bool may_be_node(const Expr& expr) const { return changes_.may_be_node[expr.id]; }

    template <typename Predicate>
    void make_stale(Predicate is_affected) {
        spend(now_.reads.size());
        for (auto& [id, read] : now_.reads) {
            if (!is_affected(read.place)) continue;
            read.is_stale = true;
            read.is_overdue = read.is_latest;
        }
    }

    void change(Place receiver) {
        make_stale([&](Place place) { return places_.parent(place) != receiver; });
    }

    void claim_if_needed(const Expr& object, Place place) {
        if (changes_.claimed.contains(&object) || (now_.is_careful && may_be_node(object)))
            make_stale([&](Place other) { return !places_.is_inside(places_.parent(other), place); });
    }

    void supersede(Place place) {
        spend(now_.reads.size());
        for (auto& [id, read] : now_.reads)
            if (read.place == place) read.is_latest = read.is_overdue = false;
    }

    void read(Value& value) {
        if (value.place == Places::kNowhere) return;
        supersede(value.place);
        const ReadId id = read_places_.size();
        read_places_.push_back(value.place);
        now_.reads[id] = {.place = value.place};
        value.reads.insert(id);
        recall(value.place, value);
    }

    void recall(Place place, Value& value) const {
        if (const auto found = now_.sources.find(place); found != now_.sources.end()) value.depend_on(found->second);
    }

    template <typename Predicate>
    void refuse_stale(const Value& value, Predicate is_overwritten) {
        for (const ReadId id : value.reads) {
            const auto read = now_.reads.find(id);
            if (read != now_.reads.end() && read->second.is_stale && is_overwritten(read->second.place)) found_ = true;
        }
    }

    void hand_over(const Value& value) {
        for (const ReadId id : value.reads)
            if (const auto read = now_.reads.find(id); read != now_.reads.end()) read->second.is_handed_over = true;
    }

    /// Whether `state` is what an unseen getter has read, and `place` may be part of it.
    bool hides(Place state, Place place) const {
        return places_.is_hidden_state(state) && places_.is_inside(places_.parent(place), places_.parent(state));
    }

    void store(const Expr& target, Place place, Value value) {
        refuse_stale(value, [&](Place other) { return places_.overlap(other, place) || hides(other, place); });
        const bool is_update = std::ranges::any_of(value.reads, [&](ReadId id) { return read_places_[id] == place; });
        for (const auto& [id, read] : now_.reads) {
            const bool is_overwritten =
                places_.overlap(read.place, place) || (read.is_handed_over && !is_update && hides(read.place, place));
            if (read.is_overdue && is_overwritten && !is_exclusive(target, place)) found_ = true;
        }
        supersede(place);
        // Whoever reads the place next gets its value afresh.
        std::erase_if(value.reads, [&](ReadId id) { return places_.overlap(read_places_[id], place); });
        now_.sources[place] = std::move(value.reads);
    }

    /// A file-level variable that changes is as much the node's state as a field of `self`.
    static bool is_state(const Variable& variable) { return variable.is_file_level() && !is_steady(variable); }

    static bool is_steady(const Variable& variable) {
        const auto& assignments = variable.assignments;
        if (assignments.size() != 1) return assignments.empty();
        const Stat& stat = *assignments.front().stat;
        return stat.kind == StatKind::Local || (variable.is_file_level() && !stat.scope->parent);
    }

    void bind(const Variable& variable, const Value& value) {
        if (is_steady(variable)) identities_[variable.id] = value.place;
        now_.sources[homes_[variable.id]] = value.reads;
    }

    Value evaluate(const Expr& expr) {
        if (!spend(1)) return {};
        ++depth_;
        Value value = evaluate_any(expr);
        --depth_;
        if (value.place == Places::kNowhere && may_be_node(expr)) value.place = identity_by_spelling(expr);
        spend(value.reads.size());
        return value;
    }

    /// Within one call `list[i + 1]` is the same each time, and not `list[i]`. What has a call in it is always new.
    Place identity_by_spelling(const Expr& expr) {
        spend(expr.last - expr.first);
        std::string spelling;
        for (TokenIndex index = expr.first; index <= expr.last; ++index) {
            if (chunk_.token(index).is("(")) return places_.add_root();
            spelling.append(chunk_.token(index).text).append(" ");
        }
        return places_.field(frames_.back().spellings, spelling);
    }

    Value evaluate_any(const Expr& expr) {
        Value value;
        switch (expr.kind) {
        case ExprKind::Name:
            value.place = identities_[expr.variable->id];
            is_state(*expr.variable) ? read(value) : recall(homes_[expr.variable->id], value);
            return value;
        case ExprKind::Vararg: return frames_.back().varargs;
        case ExprKind::Paren: return evaluate(*expr.left);
        case ExprKind::Index:
            value = locate(expr);
            claim_if_needed(*expr.left, places_.parent(value.place));
            read(value);
            return value;
        case ExprKind::Call: return call(calls_.site(expr));
        case ExprKind::Unary:
        case ExprKind::Binary: return operation(expr);
        default:
            for (const TableField& field : expr.fields) {
                if (field.key) value.depend_on(evaluate(*field.key).reads);
                value.depend_on(evaluate(*field.value).reads);
            }
            return value;
        }
    }

    /// Evaluates the operands of an Index, without reading the field.
    Value locate(const Expr& index) {
        Value value = evaluate(*index.left);
        Value key = evaluate(*index.right);
        if (key.place == Places::kNowhere && index.key().empty()) key.place = identity_by_spelling(*index.right);
        value.depend_on(key.reads);
        value.place = index.key().empty() ? places_.element(value.place, key.place)
                                          : places_.field(value.place, canonical_field(index.key()));
        return value;
    }

    Value operation(const Expr& expr) {
        Value value = evaluate(*expr.left);
        if (!expr.right) {
            claim_if_needed(*expr.left, value.place);
            return {.reads = std::move(value.reads)};
        }
        const History skipped = expr.is_logical() ? fork() : History{.is_reachable = false};
        const Value right = evaluate(*expr.right);
        now_.join(skipped);
        value.depend_on(right.reads);
        if (expr.text != "or") value.place = expr.text == "and" ? right.place : Places::kNowhere;
        return value;
    }

    Value call(const CallSite& site) {
        Value receiver;
        if (site.callee) receiver = evaluate(site.receiver ? *site.receiver : *site.callee);
        const bool is_careful = changes_.careful_calls.contains(site.expr);
        now_.is_careful = now_.is_careful || is_careful;

        std::vector<Value> arguments;
        Value result;
        Value payload;
        for (const Expr* argument : site.arguments) {
            arguments.push_back(evaluate(*argument));
            if (changes_.claimed.contains(argument)) claim_if_needed(*argument, arguments.back().place);
            result.depend_on(arguments.back().reads);
            if (argument != site.receiver) payload.depend_on(arguments.back().reads);
        }
        if (!site.callee) receiver = arguments.front();

        const CallEffect effect = changes_.call_effects.at(site.expr);
        const std::vector<Place> subjects = subjects_of(site, receiver.place, arguments);
        for (const Place subject : subjects) call_as_setter(site, subject, result);
        if (effect != CallEffect::None) hand_over(payload);
        if (effect == CallEffect::ChangesReceiver) {
            change(receiver.place);
        } else if (effect != CallEffect::None || is_careful) {
            change(Places::kNowhere);
        } else if (is_one_of(site.library, "table.insert table.remove table.sort") && !arguments.empty()) {
            if (may_be_node(*site.arguments.front())) change(arguments.front().place);
            add_to_contents(*site.arguments.front(), result);
        }
        for (const Place subject : subjects) call_as_getter(site, subject, result);
        if (!site.functions.empty()) return invoke_any(site.functions, arguments);
        result.place = identity_of_result(site, receiver.place, arguments);
        return result;
    }

    /// The objects that unseen code may be a getter or a setter of: a method's receiver, or a function's arguments.
    std::vector<Place> subjects_of(const CallSite& site, Place receiver, const std::vector<Value>& arguments) const {
        if (!changes_.unseen_calls.contains(site.expr)) return {};
        if (!site.callee && !site.module) return {receiver};
        std::vector<Place> subjects;
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            const Expr& argument = resolved(*site.arguments[i]);
            const bool is_module = required_module(argument).has_value();
            if (!is_module && !is_vector_field(argument.key())) subjects.push_back(arguments[i].place);
        }
        return subjects;
    }

    void call_as_setter(const CallSite& site, Place subject, const Value& arguments) {
        refuse_stale(arguments, [&](Place place) { return places_.is_inside(places_.parent(place), subject); });
        if (!site.drops_result()) return;
        // As in `gold = get(a); give(b, gold); set(a, 0)`, what is stored need not come from what was read.
        const Place state = places_.hidden_state(subject);
        for (const auto& [id, read] : now_.reads) {
            const bool is_spent_field = read.is_handed_over && places_.is_inside(places_.parent(read.place), subject);
            if (read.is_overdue && (read.place == state || is_spent_field)) found_ = true;
        }
        supersede(state);
    }

    void call_as_getter(const CallSite& site, Place subject, Value& result) {
        if (site.drops_result()) return;
        result.place = places_.hidden_state(subject);
        read(result);
    }

    Place identity_of_result(const CallSite& site, Place receiver, const std::vector<Value>& arguments) {
        if (is_one_of(site.library, "setmetatable assert") && !arguments.empty()) return arguments.front().place;
        if (!is_one_of(site.method, "find parent"))
            return may_be_node(*site.expr) ? places_.add_root() : Places::kNowhere;
        const Place found = places_.field(receiver, site.method);
        if (site.arguments.size() < 2) return found;
        const Expr& query = resolved(*site.arguments[1]);
        return query.is(ExprKind::String) ? places_.field(found, query.text)
                                          : places_.element(found, identity_by_spelling(*site.arguments[1]));
    }

    Value invoke_any(const std::vector<const Function*>& functions, const std::vector<Value>& arguments) {
        const History before = fork();
        History after{.is_reachable = false};
        Value result;
        for (const Function* function : functions) {
            now_ = before;
            const Value one = invoke(*function, arguments);
            result.place = one.place;
            result.depend_on(one.reads);
            after.join(now_);
        }
        now_ = std::move(after);
        return result;
    }

    Value invoke(const Function& function, const std::vector<Value>& arguments) {
        Value all_arguments;
        for (const Value& argument : arguments) all_arguments.depend_on(argument.reads);
        // Like a loop, a recursion shows all that it can in two rounds.
        const auto is_same = [&](const Frame& frame) { return frame.function == &function; };
        if (std::count_if(frames_.begin(), frames_.end(), is_same) == 2) return all_arguments;

        for (std::size_t i = 0; i < function.parameters.size(); ++i) {
            const Variable& parameter = *function.parameters[i];
            bind(parameter, i < arguments.size() ? arguments[i] : Value{own_identities_[parameter.id]});
        }
        Frame& frame = frames_.emplace_back(
            Frame{.function = &function, .spellings = places_.add_root(), .varargs = std::move(all_arguments)});
        walk(function.body);
        if (!frame.jumps.empty()) { // A `goto` leads backwards.
            frame.returned.join(std::exchange(now_, {}));
            walk(function.body);
        }
        now_.join(frame.returned);
        Value result = std::move(frame.result);
        frames_.pop_back();
        for (const Variable* parameter : function.parameters)
            identities_[parameter->id] = own_identities_[parameter->id];
        return result;
    }

    void walk(const Block& block) {
        ++depth_;
        for (const Stat* stat : block)
            if (spend(1) && (now_.is_reachable || stat->kind == StatKind::Label)) execute(*stat);
        --depth_;
    }

    void execute(const Stat& stat) {
        Frame& frame = frames_.back();
        switch (stat.kind) {
        case StatKind::Local:
        case StatKind::Assign:
        case StatKind::Call: return assignment(stat);
        case StatKind::Do: return walk(stat.blocks.front());
        case StatKind::If: return branch(stat);
        case StatKind::Return:
            for (const Value& value : evaluate_all(stat)) {
                if (value.place != Places::kNowhere) frame.result.place = value.place;
                frame.result.depend_on(value.reads);
            }
            return leave_to(frame.returned);
        case StatKind::Break: return leave_to(frame.broken);
        case StatKind::Goto:
            return leave_to(frame.jumps.try_emplace(stat.label, History{.is_reachable = false}).first->second);
        case StatKind::Label:
            if (const auto arriving = frame.jumps.extract(stat.label)) now_.join(arriving.mapped());
            return;
        default: return loop(stat);
        }
    }

    void leave_to(History& destination) {
        destination.join(fork());
        now_ = {.is_reachable = false};
    }

    std::vector<Value> evaluate_all(const Stat& stat) {
        std::vector<Value> values;
        values.reserve(stat.values.size());
        for (const Expr* value : stat.values) values.push_back(evaluate(*value));
        return values;
    }

    void assignment(const Stat& stat) {
        std::vector<Place> places;
        places.reserve(stat.targets.size());
        for (const Expr* target : stat.targets)
            places.push_back(target->variable ? homes_[target->variable->id] : locate(*target).place);

        std::vector<Value> values = evaluate_all(stat);
        const bool is_spread = !values.empty() && stat.values.back()->has_many_values();
        const Value padding = is_spread ? Value{places_.add_root(), values.back().reads} : Value{};
        values.resize(stat.variables.size() + stat.targets.size(), padding);

        for (std::size_t i = 0; i < stat.variables.size(); ++i) bind(*stat.variables[i], values[i]);
        for (std::size_t i = 0; i < stat.targets.size(); ++i) assign(*stat.targets[i], places[i], values[i]);
    }

    void assign(const Expr& target, Place place, const Value& value) {
        if (target.variable)
            return is_state(*target.variable) ? store(target, place, value) : bind(*target.variable, value);
        if (place == Places::kNowhere) return add_to_contents(*target.left, value);

        const Place object = places_.parent(place);
        const Expr* holder = vector_holder(target);
        if (may_be_node(*target.left)) {
            hand_over(value);
            change(object);
        } else if (holder && may_be_node(*holder->left)) {
            make_stale([&](Place other) { return !places_.is_inside(other, places_.parent(object)); });
        }
        if (holder) refuse_stale(value, [&](Place other) { return other == object; });
        store(target, place, value);
    }

    /// A table that only this call can reach is not tracked field by field.
    void add_to_contents(const Expr& table, const Value& value) {
        const Variable* variable = root_of(table).variable;
        if (variable && identities_[variable->id] == Places::kNowhere)
            now_.sources[homes_[variable->id]].insert(value.reads.begin(), value.reads.end());
    }

    void branch(const Stat& stat) {
        History after{.is_reachable = false};
        for (std::size_t i = 0; i < stat.blocks.size() && !found_; ++i) {
            const bool is_else = i == stat.values.size();
            if (!is_else) evaluate(*stat.values[i]);
            History otherwise = is_else ? History{.is_reachable = false} : fork();
            walk(stat.blocks[i]);
            after.join(std::exchange(now_, std::move(otherwise)));
        }
        now_.join(after);
    }

    void loop(const Stat& stat) {
        Frame& frame = frames_.back();
        History outer = std::exchange(frame.broken, {.is_reachable = false});
        Value range;
        if (!stat.variables.empty())
            for (const Value& value : evaluate_all(stat)) range.depend_on(value.reads);

        for (int round = 0; round < 2 && now_.is_reachable; ++round) {
            if (stat.kind == StatKind::While) evaluate(*stat.values.front());
            if (stat.kind != StatKind::Repeat) frame.broken.join(fork());
            for (const Variable* variable : stat.variables) bind(*variable, {places_.add_root(), range.reads});
            walk(stat.blocks.front());
            if (stat.kind != StatKind::Repeat || !now_.is_reachable) continue;
            evaluate(*stat.values.front());
            frame.broken.join(fork());
        }
        if (stat.kind == StatKind::While && now_.is_reachable) evaluate(*stat.values.front());
        now_.join(std::exchange(frame.broken, std::move(outer)));
    }

    const Chunk& chunk_;
    const Calls& calls_;
    const Changes& changes_;
    Places places_;
    Place variables_ = places_.add_root();
    std::vector<Place> homes_;          ///< By variable: the variable itself.
    std::vector<Place> own_identities_; ///< By variable: the object in it, when nothing says where that is from.
    std::vector<Place> identities_;     ///< By variable: the object in it now.
    std::unordered_map<std::string_view, std::unordered_set<const Function*>> assigners_;

    History now_;
    std::deque<Frame> frames_;
    std::vector<Place> read_places_; ///< By read.
    std::size_t steps_left_;
    int depth_ = 0;
    bool found_ = false;
};

} // namespace

bool carries_values(const Chunk& chunk, const Calls& calls, const Changes& changes) {
    return changes.changes_nodes && CarryFinder(chunk, calls, changes).run();
}

} // namespace tutti::lua::source
