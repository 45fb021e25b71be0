// A file boiled down to how values move, without regard to order: the common input of the analyses.
#pragma once

#include "source/calls.h"

namespace tutti::lua::source {

/// Something that has a value: an expression (under its own id), a variable, or the results of a function.
using Cell = std::size_t;

struct Move {
    Cell from = 0;
    Cell to = 0;
};

/// A use of one of an object's fields.
struct Access {
    const Expr* object = nullptr;
    std::string_view key; ///< Empty when it is computed.
    Cell value = 0;
    const Expr* site = nullptr; ///< The Index, constructor or call that makes it. Null for what the library fills in.
};

struct Moves {
    Moves(const Chunk& chunk, const Calls& calls);

    Cell cell(const Variable& variable) const { return first_variable_ + variable.id; }
    Cell results(const Function& function) const { return first_function_ + 2 * function.id; }
    Cell varargs(const Function& function) const { return results(function) + 1; }
    Cell add_cell() { return cell_count++; }

    std::vector<Move> copies;      ///< `to` may be the very value of `from`.
    std::vector<Move> derivations; ///< `to` is computed from `from`, or from anything inside it.
    std::vector<Access> loads;
    std::vector<Access> stores;
    std::vector<Access> inspections; ///< Reads that give no field's own value: `#t`, `node:forward()`.
    std::vector<Access> reshuffles;  ///< Writes that bring no new value: `table.sort(t)`, `t.k = nil`.
    std::vector<Cell> unknowns;      ///< What comes from outside the file, and may be any node.
    std::size_t cell_count = 0;

private:
    std::size_t first_variable_ = 0;
    std::size_t first_function_ = 0;
};

/// The first parameter, if it is called `self`.
const Variable* self_of(const Function& function);
bool is_named_self(const Expr& expr);

} // namespace tutti::lua::source
