#include "frame/migration.h"

#include <algorithm>

namespace tutti {
namespace {

bool fits(const ValueType& held, const ValueType& wanted) {
    return held == wanted || (held.kind == Kind::Int && wanted.kind == Kind::Number && held.array == wanted.array);
}

bool answers_to(const Variable& variable, const std::string& path) {
    return variable.path == path || std::ranges::count(variable.formerly, path) > 0;
}

template <class Item, class Test>
std::optional<std::size_t> index_where(const std::vector<Item>& items, const Test& test) {
    const auto found = std::ranges::find_if(items, test);
    return found == items.end() ? std::nullopt : std::optional<std::size_t>(found - items.begin());
}

} // namespace

bool keeps_value(const Variable& before, const Variable& after) {
    return before.path == after.path && before.type == after.type;
}

Migration::Migration(std::vector<Variable> before, std::vector<Variable> after)
    : before_(std::move(before)), after_(std::move(after)) {
    for (const Variable& variable : after_)
        kept_from_.push_back(index_where(before_, [&](const Variable& old) { return keeps_value(old, variable); }));

    for (std::size_t from = 0; from < before_.size(); ++from) {
        if (std::ranges::count(kept_from_, std::optional(from)) > 0) continue;
        const Variable& old = before_[from];
        // Looking both ways lets a renaming be undone.
        const auto is_heir = [&](const Variable& variable) {
            const bool is_related = answers_to(variable, old.path) || answers_to(old, variable.path);
            return is_related && fits(old.type, variable.type) && !kept_from_[&variable - after_.data()];
        };
        displaced_.push_back({from, index_where(after_, is_heir)});
    }
}

Migration::Outcome Migration::apply(const Values& values, Shelf& shelf) const {
    Outcome outcome;
    const auto assign = [&](std::size_t to, const Value& value) {
        outcome.assignments.insert(outcome.assignments.end(), {after_[to].path, value});
    };
    const auto is_tuned = [&](std::size_t from) { return values[from] != before_[from].initial; };

    // A shelved value gives way to one that was tuned since.
    for (std::size_t to = 0; to < after_.size(); ++to) {
        if (const std::optional<std::size_t> from = kept_from_[to]; from && is_tuned(*from)) continue;
        const auto found = std::ranges::find_if(shelf, [&](const ShelvedValue& shelved) {
            return answers_to(after_[to], shelved.path) && fits(shelved.type, after_[to].type);
        });
        if (found == shelf.end()) continue;
        assign(to, found->value);
        shelf.erase(found);
    }

    for (const auto& [from, to] : displaced_) {
        const Variable& old = before_[from];
        if (!is_tuned(from)) continue;
        if (to) {
            assign(*to, values[from]);
            continue;
        }
        std::erase_if(shelf,
                      [&](const ShelvedValue& older) { return older.path == old.path && older.type == old.type; });
        shelf.push_back({old.path, old.type, values[from]});
        ++outcome.shelved;
    }
    return outcome;
}

} // namespace tutti
