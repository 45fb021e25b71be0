#include "source/ast.h"

#include <algorithm>

namespace tutti::lua::source {

const Expr* Variable::only_value() const {
    const bool starts_empty = kind == VariableKind::Local || kind == VariableKind::PrivateGlobal;
    return starts_empty && assignments.size() == 1 ? assignments.front().value : nullptr;
}

bool Variable::is_file_level() const { return scope && !scope->parent; }

bool Expr::is_file_level() const { return !stat->scope->parent; }

std::string_view Expr::key() const {
    return kind == ExprKind::Index && right->is(ExprKind::String) ? right->text : std::string_view{};
}

const Expr* value_at(const std::vector<Expr*>& list, std::size_t position) {
    if (position < list.size()) return list[position];
    return !list.empty() && list.back()->has_many_values() ? list.back() : nullptr;
}

const Expr& without_parens(const Expr& expr) {
    const Expr* inner = &expr;
    while (inner->is(ExprKind::Paren)) inner = inner->left;
    return *inner;
}

const Expr& resolved(const Expr& expr) {
    constexpr int kLongestAliasChain = 16; // Aliases can form a cycle.
    const Expr* value = &without_parens(expr);
    for (int i = 0; i < kLongestAliasChain && value->variable && value->variable->only_value(); ++i)
        value = &without_parens(*value->variable->only_value());
    return *value;
}

const Expr& root_of(const Expr& expr) {
    const Expr* root = &expr;
    while (root->is(ExprKind::Index) || root->is(ExprKind::Paren)) root = root->left;
    return *root;
}

std::string_view field_name_of(const Expr& value) {
    if (value.stored_at) return value.stored_at->key();
    if (!value.parent || !value.parent->is(ExprKind::Table)) return {};
    const auto& fields = value.parent->fields;
    const auto field = std::partition_point(fields.begin(), fields.end(),
                                            [&](const TableField& other) { return other.value->id < value.id; });
    return field->value == &value && field->key && field->key->is(ExprKind::String) ? field->key->text : "";
}

std::unordered_set<std::string_view> defined_method_names(const Chunk& chunk) {
    std::unordered_set<std::string_view> names;
    for (const Expr& expr : chunk.exprs)
        if (resolved(expr).is(ExprKind::Function)) names.insert(field_name_of(expr));
    names.erase("");
    return names;
}

} // namespace tutti::lua::source
