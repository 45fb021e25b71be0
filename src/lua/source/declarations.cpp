// Runs the file-level assignments over sketches of values, which record only what LuaJIT forgets: the order in which
// a table got its keys, and whether a number is an integer.
#include "source/declarations.h"

#include "source/annotations.h"
#include "source/library.h"

#include <algorithm>
#include <unordered_map>

namespace tutti::lua::source {
namespace {

constexpr int kMaxExpressionDepth = 250;
/// A group, a subgroup, its members, and one more level for the warning that it is too deep.
constexpr std::size_t kMaxPathLength = 4;

struct TableSketch;

struct Sketch {
    bool integer = false;
    TableSketch* table = nullptr;
};

struct Member {
    std::string_view name;
    std::size_t order = 0;
    int line = 0;
    std::optional<TokenIndex> annotated;
    Sketch value;
};

struct TableSketch {
    std::deque<Member> members;
    std::unordered_map<std::string_view, Member*> by_name;
    std::size_t items = 0;
    std::size_t integer_items = 0;

    bool is_integer_array() const { return members.empty() && items > 0 && integer_items == items; }

    void add_item(const Sketch& item) {
        ++items;
        if (item.integer) ++integer_items;
    }
};

class DeclarationFinder {
public:
    DeclarationFinder(const Chunk& chunk, Diagnostics& warnings)
        : chunk_(chunk), warnings_(warnings), variables_(chunk.variables.size()) {}

    std::vector<Declaration> run() {
        for (const Stat& stat : chunk_.stats)
            if (stat.scope == &chunk_.file()) execute(stat);
        const Expr* returned = returned_table(chunk_);
        if (const TableSketch* table = returned ? evaluate(*returned).table : nullptr) list(*table, "", 0);

        std::stable_sort(found_.begin(), found_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
        std::vector<Declaration> declarations;
        declarations.reserve(found_.size());
        for (auto& [order, declaration] : found_) declarations.push_back(std::move(declaration));
        return declarations;
    }

private:
    void execute(const Stat& stat) {
        if (stat.kind == StatKind::Call && library_callee(*stat.values.front()) == "table.insert") {
            const auto& arguments = stat.values.front()->arguments;
            if (TableSketch* table = arguments.size() < 2 ? nullptr : evaluate(*arguments.front()).table)
                table->add_item(evaluate(*arguments.back()));
        }
        if (stat.kind == StatKind::NumericFor) {
            const bool has_integer_step = stat.values.size() < 3 || evaluate(*stat.values[2]).integer;
            variables_[stat.variables.front()->id].integer = evaluate(*stat.values[0]).integer && has_integer_step;
        }
        if (stat.kind != StatKind::Local && stat.kind != StatKind::Assign) return;

        std::vector<Sketch> values;
        for (const Expr* value : stat.values) values.push_back(evaluate(*value));
        values.resize(stat.variables.size() + stat.targets.size());
        for (std::size_t i = 0; i < stat.variables.size(); ++i) variables_[stat.variables[i]->id] = values[i];
        for (std::size_t i = 0; i < stat.targets.size(); ++i) {
            const Expr& target = *stat.targets[i];
            if (target.variable) {
                variables_[target.variable->id] = values[i];
            } else if (TableSketch* table = evaluate(*target.left).table) {
                store(*table, target.right, values[i], i == 0 ? stat.first : target.first, stat.is_nested);
            }
        }
    }

    void store(TableSketch& table, const Expr* key, Sketch value, TokenIndex at, bool is_conditional) {
        const Expr* name = key ? &resolved(*key) : nullptr;
        if (!name || !name->is(ExprKind::String)) return table.add_item(value);

        Member*& member = table.by_name[name->text];
        if (!member) {
            member = &table.members.emplace_back(Member{name->text, next_order_++, chunk_.token(at).line});
        } else if (is_conditional) {
            value.integer = value.integer && member->value.integer;
        }
        if (!member->annotated && is_annotated(chunk_.lexed, at)) member->annotated = at;
        member->value = value;
    }

    Sketch evaluate(const Expr& expr, int depth = 0) {
        if (++depth > kMaxExpressionDepth) return {};
        switch (expr.kind) {
        case ExprKind::Number: return {.integer = is_integer_numeral(expr.text)};
        case ExprKind::Name: return variables_[expr.variable->id];
        case ExprKind::Paren: return evaluate(*expr.left, depth);
        case ExprKind::Table: return construct(expr, depth);
        case ExprKind::Index: return index(expr, depth);
        case ExprKind::Call: return call(expr, depth);
        case ExprKind::Unary:
            return {.integer = expr.text == "-" ? evaluate(*expr.left, depth).integer : expr.text != "not"};
        case ExprKind::Binary: return binary(expr, depth);
        default: return {};
        }
    }

    Sketch binary(const Expr& expr, int depth) {
        if (is_one_of(expr.text, "& | ~ << >>")) return {.integer = true};
        if (!is_one_of(expr.text, "+ - * // % and or")) return {};
        const Sketch left = evaluate(*expr.left, depth);
        const Sketch right = evaluate(*expr.right, depth);
        if (expr.text == "or") return {left.integer && right.integer, left.table ? left.table : right.table};
        return expr.text == "and" ? right : Sketch{.integer = left.integer && right.integer};
    }

    Sketch construct(const Expr& expr, int depth) {
        TableSketch& table = tables_.emplace_back();
        for (const TableField& field : expr.fields)
            store(table, field.key, evaluate(*field.value, depth), field.first, false);
        return {.table = &table};
    }

    Sketch index(const Expr& expr, int depth) {
        if (is_one_of(library_name(expr), "math.maxinteger math.mininteger")) return {.integer = true};
        const TableSketch* table = evaluate(*expr.left, depth).table;
        if (!table) return {};
        const auto member = table->by_name.find(expr.key());
        return member != table->by_name.end() ? member->second->value : Sketch{.integer = table->is_integer_array()};
    }

    Sketch call(const Expr& expr, int depth) {
        const std::string callee = library_callee(expr);
        const auto& arguments = expr.arguments;
        if (is_one_of(callee, "math.floor math.ceil math.tointeger string.len string.byte")) return {.integer = true};
        if (is_one_of(callee, "math.min math.max math.abs math.fmod math.random")) {
            const auto is_integer = [&](const Expr* argument) { return evaluate(*argument, depth).integer; };
            return {.integer = !arguments.empty() && std::all_of(arguments.begin(), arguments.end(), is_integer)};
        }
        if (callee == "setmetatable" && !arguments.empty()) return evaluate(*arguments.front(), depth);
        // Anything else may make a class, as `Base:extend()` and `Base:extend({ hp = 3 })` do.
        if (callee.empty() && !arguments.empty() && arguments.back()->is(ExprKind::Table))
            return construct(*arguments.back(), depth);
        return {.table = &tables_.emplace_back()};
    }

    void list(const TableSketch& table, const std::string& prefix, std::size_t group_order) {
        const bool is_cycle = std::find(open_tables_.begin(), open_tables_.end(), &table) != open_tables_.end();
        // Tables that are each in several groups multiply the paths, so the size of the file bounds their number.
        const bool is_runaway = found_.size() > 16 * chunk_.lexed.tokens.size();
        if (is_cycle || is_runaway || open_tables_.size() == kMaxPathLength) return;

        open_tables_.push_back(&table);
        for (const Member& member : table.members) {
            const std::string path = prefix + std::string(member.name);
            const std::size_t order = std::max(member.order, group_order);
            found_.emplace_back(order, describe(member, path));
            if (member.value.table) list(*member.value.table, path + "/", order);
        }
        open_tables_.pop_back();
    }

    Declaration describe(const Member& member, const std::string& path) {
        const Sketch& value = member.value;
        Declaration declaration{.path = path, .line = member.line};
        declaration.integer = value.integer || (value.table && value.table->is_integer_array());
        if (member.annotated) {
            Diagnostics repeated;
            const bool is_first = described_.insert(&member).second;
            read_annotations(chunk_.lexed, *member.annotated, declaration, is_first ? warnings_ : repeated);
        }
        return declaration;
    }

    const Chunk& chunk_;
    Diagnostics& warnings_;
    std::vector<Sketch> variables_;
    std::deque<TableSketch> tables_;
    std::size_t next_order_ = 0;
    std::vector<const TableSketch*> open_tables_;
    std::unordered_set<const Member*> described_;
    std::vector<std::pair<std::size_t, Declaration>> found_;
};

} // namespace

const Expr* returned_table(const Chunk& chunk) {
    for (auto stat = chunk.stats.rbegin(); stat != chunk.stats.rend(); ++stat) {
        if (stat->kind == StatKind::Return && stat->scope == &chunk.file() && !stat->values.empty())
            return &without_setmetatable(*stat->values.front());
    }
    return nullptr;
}

std::vector<Declaration> find_declarations(const Chunk& chunk, Diagnostics& warnings) {
    return DeclarationFinder(chunk, warnings).run();
}

} // namespace tutti::lua::source
