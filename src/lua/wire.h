#pragma once

#include "lua/abi.h"
#include "scene/tree.h"

namespace tutti::lua {

/// Carries values between one lane's Lua and C++. Lua pushes Values one by one, and reads Cells.
class Wire {
public:
    Wire(Port& port, const Tree& tree) : port_(port), tree_(tree) {}

    /// What Lua has pushed. Whoever uses it empties it before any more Lua runs.
    Values pushed;
    void gather_table(std::size_t items, std::size_t entries);

    /// Lays out `values`, which must stay as they are until Lua has read them. Returns how many there are.
    int send(std::span<const Value> values);

private:
    void lay_out(const Value& value);

    Port& port_;
    const Tree& tree_;
    std::vector<Cell> cells_;
};

} // namespace tutti::lua
