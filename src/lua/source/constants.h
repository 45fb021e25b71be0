// Finds the values that every run of a file makes alike and that nothing changes afterwards.
#pragma once

#include "source/ast.h"

namespace tutti::lua::source {

enum class Constant : std::uint8_t {
    No,
    Scalar, ///< Also a library, or one of its functions.
    Module,
    Function, ///< It captures nothing but constants.
    Vector,
    Table,
};

/// By expression id. Inside functions, only function literals are considered.
std::vector<Constant> find_constants(const Chunk& chunk);

/// The value of a file-level variable that is assigned just once, whichever way the file runs; or null. Only such a
/// variable has its uses checked, so a Table or Vector that is held in any other way may yet be changed.
const Expr* settled_value(const Variable& variable);

/// Whether a file-level expression can run more than once in one run of the file.
bool may_repeat(const Expr& expr);

} // namespace tutti::lua::source
