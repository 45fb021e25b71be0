// A reflected vector field gives a copy, so `a.b.x = e` as written would change the copy and be lost. It becomes
//
//     do local object = a; local value = e
//        do local changed = with(claim(object).b, "x", value); if changed then object.b = changed end end end
//
// The operands stay where they are in the text, and the stores follow the last of them.
#include "source/library.h"
#include "source/rewrites.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti::lua::source {
namespace {

bool may_be_named_field(const Expr& value) {
    const Expr* rest = &without_parens(value);
    for (; rest->is_logical(); rest = &without_parens(*rest->left))
        if (may_be_named_field(*rest->right)) return true;
    return !rest->key().empty();
}

class ComponentWriter {
public:
    ComponentWriter(const Chunk& chunk, Output& output) : chunk_(chunk), output_(output), edits_(output.edits()) {
        for (const Expr& expr : chunk.exprs)
            if (expr.held_by && may_be_named_field(expr)) copies_.insert(expr.held_by);
    }

    void run() {
        const auto needs_rewrite = [&](const Expr* target) { return vector_holder(*target) || copy_written(*target); };
        for (const Stat& stat : chunk_.stats)
            if (std::any_of(stat.targets.begin(), stat.targets.end(), needs_rewrite)) rewrite(stat);
    }

private:
    /// An Index whose operands are in temporaries.
    struct Key {
        std::string suffix; ///< `.x` or `[key]`
        std::string value;  ///< `"x"` or `key`
    };

    /// The `v` of `v.x`, if it may hold a script variable's own vector, which must not change with it.
    const Variable* copy_written(const Expr& target) const {
        if (target.stat->defines_function || !is_component(target.key())) return nullptr;
        return copies_.contains(target.left->variable) ? target.left->variable : nullptr;
    }

    void rewrite(const Stat& stat) {
        temporaries_ = 0;
        std::string values;
        std::string component_stores;
        std::vector<std::string> other_stores;
        for (const Expr* target : stat.targets) {
            const std::string value = temporary();
            values += (values.empty() ? "" : ", ") + value;
            if (const Expr* holder = vector_holder(*target)) {
                component_stores += store_through(*holder, *target, value);
            } else if (const Variable* copy = copy_written(*target)) {
                component_stores += store_in_copy(*copy, *target, value);
            } else {
                other_stores.push_back(store_plainly(*target, value));
            }
            edits_.erase(target->last + 1);
        }
        edits_.replace(stat.targets.back()->last + 1, fmt::format(" local {} =", values));
        // Components go first, while their holders are still the ones that the statement names. The rest go from right
        // to left, as Lua's own do.
        edits_.wrap(
            stat.first, stat.last, "do ",
            fmt::format(";{}{} end", component_stores, fmt::join(other_stores.rbegin(), other_stores.rend(), "")));
    }

    std::string store_through(const Expr& holder, const Expr& target, const std::string& value) {
        edits_.erase(target.first, holder.first);
        edits_.erase(holder.last + 1, target.mark);
        const std::string object = keep(*holder.left);
        const std::string field = keep_key(holder).suffix;
        const std::string component = keep_key(target).value;

        const Variable* named = holder.left->variable;
        const bool is_own = holder.is_file_level() || (named && is_method_self(*named));
        const std::string claimed = is_own ? object : fmt::format("{}({})", output_.runtime("claim"), object);
        return fmt::format(" do local {0} = {1}({2}{3}, {4}, {5}) if {0} then {6}{3} = {0} end end",
                           output_.hidden("changed"), output_.runtime("with"), claimed, field, component, value,
                           object);
    }

    std::string store_in_copy(const Variable& copy, const Expr& target, const std::string& value) {
        edits_.erase(target.first);
        return fmt::format(" {0} = {1}({0}, {2}, {3}) or {0};", output_.spelling(copy, false), output_.runtime("with"),
                           keep_key(target).value, value);
    }

    std::string store_plainly(const Expr& target, const std::string& value) {
        if (target.variable) {
            edits_.erase(target.first);
            return fmt::format(" {} = {};", output_.spelling(*target.variable, true), value);
        }
        const std::string object = keep(*target.left);
        return fmt::format(" {}{} = {};", object, keep_key(target).suffix, value);
    }

    static bool is_method_self(const Variable& variable) {
        return variable.kind == VariableKind::Parameter && variable.scope->has_implicit_self &&
               variable.scope->parameters.front() == &variable;
    }

    std::string temporary() { return output_.hidden(std::to_string(++temporaries_)); }

    /// Evaluates the expression into a temporary, where it stands.
    std::string keep(const Expr& expr) {
        std::string name = temporary();
        edits_.wrap(expr, fmt::format(" local {} = ", name), "");
        return name;
    }

    Key keep_key(const Expr& index) {
        edits_.erase(index.mark);
        edits_.erase(index.last);
        if (chunk_.token(index.mark).is("."))
            return {fmt::format(".{}", index.key()), fmt::format("\"{}\"", index.key())};
        const std::string key = keep(*index.right);
        return {fmt::format("[{}]", key), key};
    }

    const Chunk& chunk_;
    Output& output_;
    Edits& edits_;
    std::unordered_set<const Variable*> copies_;
    int temporaries_ = 0;
};

} // namespace

void write_components_back(const Chunk& chunk, Output& output) { ComponentWriter(chunk, output).run(); }

} // namespace tutti::lua::source
