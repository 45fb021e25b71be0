#include "editor/baseline.h"

#include <algorithm>

namespace tutti {
namespace {

bool holds_nan(const Value& value) { return value != value; } // NOLINT(misc-redundant-expression)
bool is_same(const Value& left, const Value& right) { return left == right || (holds_nan(left) && holds_nan(right)); }

template <class Visit>
void for_each_player(const Simulation& world, const Cast& cast, const Visit& visit) {
    for (Slot role = 1; role < cast.tickets().size(); ++role)
        if (world.tree.contains(cast.player_of(role))) visit(role, cast.player_of(role).slot);
}

} // namespace

const Baseline::Layout& Baseline::layout_of(Simulation& world, Slot node, Layouts& known) {
    std::vector<std::uint32_t> key{world.tree[node].type->index};
    for (const AttachedScript& attached : scripts_of(world, node)) key.push_back(attached.script->index);
    Layout& layout = known[key];
    if (layout) return layout;

    std::vector<Column> columns;
    for (const Handhold& hold : properties_of(world, node))
        columns.push_back({hold.property, hold.type, hold.variable ? hold.variable->initial : Value(),
                           hold.variable ? hold.variable->formerly : std::vector<std::string>(),
                           !hold.field || (hold.field->set && !hold.field->transient)});
    return layout = std::make_shared<const std::vector<Column>>(std::move(columns));
}

void Baseline::record(Simulation& world, const Cast& cast) {
    Layouts layouts;
    rows_.assign(cast.tickets().size(), {});
    for_each_player(world, cast, [&](Slot role, Slot node) {
        rows_[role] = {layout_of(world, node, layouts), values_of(world, node)};
    });
}

std::vector<Baseline::Drift> Baseline::drift(Simulation& world, const Cast& cast) const {
    std::vector<Drift> found;
    for_each_player(world, cast, [&](Slot role, Slot node) {
        const Row& row = rows_[role];
        Values values = values_of(world, node);
        for (std::size_t column = 0; column < values.size(); ++column)
            if (row.layout->at(column).is_saved && !is_same(values[column], row.values[column]))
                found.push_back({node, (*row.layout)[column].property, std::move(values[column])});
    });
    return found;
}

std::optional<std::vector<Handhold>> Baseline::follow_schemas(Simulation& world, const Cast& cast) {
    Layouts layouts;
    std::optional<std::vector<Handhold>> outdated;
    for_each_player(world, cast, [&](Slot role, Slot node) {
        const Layout& layout = layout_of(world, node, layouts);
        if (*layout == *rows_[role].layout) return;
        if (!outdated) outdated.emplace();
        const Row old = std::exchange(rows_[role], {layout, values_of(world, node)});
        for (std::size_t column = 0; column < layout->size(); ++column) {
            const Column& now = (*layout)[column];
            const auto before = std::ranges::find(*old.layout, now.property, &Column::property);
            const bool is_kept = before != old.layout->end() && before->type == now.type;
            Value& value = rows_[role].values[column];
            if (!(is_kept && *before == now) && value == (is_kept ? before->initial : now.initial))
                outdated->push_back(find_property(world, node, now.property));
            if (is_kept) value = old.values[before - old.layout->begin()];
        }
    });
    return outdated;
}

} // namespace tutti
