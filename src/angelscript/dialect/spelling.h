// How tutti's declared types and lowered names are written in plain AngelScript.
#pragma once

#include <tutti/type_info.h>

namespace tutti::as {

/// In every name that lowering makes up, and in none that a script may use. It stands for the dot of a name such as
/// `OnFinish.Subscribe`, which is one method to AngelScript, and starts the names of what only lowered code uses.
inline constexpr std::string_view kMark = "·";

/// `OnFinish.Subscribe` with the mark for its dots.
std::string lowered_name(std::string_view name);
/// The type of `Game`, which cannot have the name of its one object, is `·Game`. Every callback is a `·Callback`.
std::string lowered_name(const TypeInfo& type);
/// `int`, `Critter@`, `array<Critter@>@`, `dict<string, int>@`
std::string lowered_type(const ValueType& type);

} // namespace tutti::as
