#include "source/placeholders.h"

#include "source/declarations.h"

#include <set>

namespace tutti::lua::source {
namespace {

bool is_scalar(const Expr& value) {
    const Expr& magnitude = value.is(ExprKind::Unary) ? resolved(*value.left) : value;
    return magnitude.is(ExprKind::Number) || magnitude.is(ExprKind::String);
}

bool is_exported(std::string_view key) { return !key.empty() && !key.starts_with('_'); }

std::set<Aliases::Group> find_selves(const Chunk& chunk, const Moves& moves, const Aliases& aliases) {
    std::set<Aliases::Group> selves;
    if (const Expr* returned = returned_table(chunk)) selves.insert(aliases.group_of(returned->id));
    for (const Function& function : chunk.functions)
        if (const Variable* self = self_of(function)) selves.insert(aliases.group_of(moves.cell(*self)));
    return selves;
}

} // namespace

std::vector<const Access*> find_placeholders(const Chunk& chunk, const Moves& moves, const Aliases& aliases) {
    const std::set<Aliases::Group> selves = find_selves(chunk, moves, aliases);
    std::vector<Cell> variables;
    for (const Aliases::Group self : selves)
        for (const auto& [key, field] : aliases.fields(self))
            if (is_exported(key)) variables.push_back(field);
    const std::vector<bool> is_in_exported = aliases.reachable_from(std::move(variables));

    std::vector<const Access*> placeholders;
    for (const Access& store : moves.stores) {
        if (store.value >= chunk.exprs.size()) continue;
        const Aliases::Group holder = aliases.group_of(store.object->id);
        const bool is_variable = selves.contains(holder);
        if (!is_variable && !is_in_exported[holder]) continue;

        const Expr& value = resolved(chunk.exprs[store.value]);
        const bool is_blank_record = is_variable && is_exported(store.key) && value.is(ExprKind::Table) &&
                                     value.fields.empty() && value.is_file_level() &&
                                     !aliases.is_blurred(aliases.group_of(value.id));
        if (is_scalar(value) || is_blank_record || (is_named_self(value) && store.key != "__index"))
            placeholders.push_back(&store);
    }
    return placeholders;
}

} // namespace tutti::lua::source
