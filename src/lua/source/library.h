// What the source pass knows of the library and of the methods that every node has.
#pragma once

#include "source/ast.h"

#include <optional>

namespace tutti::lua::source {

/// Whether `word` is in a list of words that are separated by spaces.
bool is_one_of(std::string_view word, std::string_view words);

/// "vec3" or "math.min", if the expression is a global that the file does not define, a field of one, or an alias of
/// either. Otherwise empty.
std::string library_name(const Expr& expr);
/// The `library_name` of what a plain call calls. Empty for any other expression.
std::string library_callee(const Expr& expr);
/// The module that `require("name")` names.
std::optional<std::string_view> required_module(const Expr& expr);
/// Looks through parentheses and `setmetatable(t, ...)`.
const Expr& without_setmetatable(const Expr& expr);
/// If the target is `a.b.x` or `a[k].x`, and so may be a component of a vector that `a` gives copies of: that `a.b`.
const Expr* vector_holder(const Expr& target);

bool is_library_global(std::string_view name);
/// `math.X` and `string.X` that always give one result, which depends on the arguments alone.
bool is_pure_scalar_function(std::string_view library_name);
bool is_vector_constructor(std::string_view library_name);

bool is_component(std::string_view name);
/// Fields of the built-in node types that hold a vector or a quaternion.
bool is_vector_field(std::string_view name);
bool is_vector_method(std::string_view name);
bool is_string_method(std::string_view name);
/// Node methods that change nothing and give one result.
bool is_node_query(std::string_view name);
/// Functions that the runtime calls on a script, and that an ordinary object is unlikely to have.
bool is_node_callback(std::string_view name);

/// The one name that stands for all names of the same state: `position` for `m_position` and `world_position`.
std::string_view canonical_field(std::string_view name);

} // namespace tutti::lua::source
