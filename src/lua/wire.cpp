#include "lua/wire.h"

#include "reflect/plain.h"

#include <tutti/asset.h>
#include <tutti/diagnostic.h>

#include <algorithm>

namespace tutti::lua {

void Wire::gather_table(std::size_t items, std::size_t entries) {
    const auto first = pushed.end() - static_cast<std::ptrdiff_t>(items + 2 * entries);
    auto next = first + static_cast<std::ptrdiff_t>(items);
    Table table{Values(std::make_move_iterator(first), std::make_move_iterator(next))};
    table.entries.reserve(entries);
    for (; next != pushed.end(); next += 2) table.entries.emplace_back(std::move(next[0]), std::move(next[1]));
    // Lua's own order differs from run to run.
    std::ranges::sort(table.entries, key_precedes, &std::pair<Value, Value>::first);
    pushed.erase(first, pushed.end());
    pushed.emplace_back(std::move(table));
}

int Wire::send(std::span<const Value> values) {
    cells_.clear();
    for (const Value& value : values) lay_out(value);
    port_.cells = cells_.data();
    return static_cast<int>(values.size());
}

void Wire::lay_out(const Value& value) {
    Cell& cell = cells_.emplace_back();
    cell.kind = static_cast<std::int32_t>(value.kind() == Kind::Int ? Kind::Number : value.kind());
    switch (value.kind()) {
    case Kind::Nil: break;
    case Kind::Bool: cell.number = value.as<bool>() ? 1 : 0; break;
    case Kind::Int:
    case Kind::Number: cell.number = value.number(); break;
    case Kind::Asset: cell.number = static_cast<double>(value.as<Asset>()->uid); break;
    case Kind::String:
        cell.text = value.as<std::string>().data();
        cell.size = static_cast<std::uint32_t>(value.as<std::string>().size());
        break;
    case Kind::Node: {
        const auto node = value.as<NodeId>();
        cell.size = node.slot;
        cell.entries = node.generation;
        cell.number = tree_.contains(node) ? 1 : 0;
        break;
    }
    case Kind::Table:
        cell.size = static_cast<std::uint32_t>(value.table().items.size());
        cell.entries = static_cast<std::uint32_t>(value.table().entries.size());
        for (const Value& item : value.table().items) lay_out(item);
        for (const auto& [key, member] : value.table().entries) lay_out(key), lay_out(member);
        break;
    default:
        if (!value.components()) throw Error("Lua has no value of type " + std::string(name_of(value.kind())));
        std::copy_n(value.components(), component_count(value.kind()), cell.floats);
    }
}

} // namespace tutti::lua
