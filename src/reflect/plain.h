// Values of declared types, and the bytes of those that are plain data: the ones whose TypeInfo has a size.
#pragma once

#include <tutti/type_info.h>

namespace tutti {

inline constexpr std::size_t kLargestPlain = 8;

inline bool is_plain(const TypeInfo& type) { return type.size != 0; }

Value read_plain(const TypeInfo& type, const void* bytes);
/// `value` fits `type`.
void write_plain(const TypeInfo& type, const Value& value, void* bytes);

/// Zero, empty or null.
Value zero_of(const TypeInfo& type);

/// Makes `value` one of the declared `type` where nothing is lost, and returns whether it now is. An `int8` does not
/// take 300, nor an `int32` 2.5. An enum takes any `int32`, as a cast in a script does.
bool fit(Value& value, const ValueType& type);

/// For messages: `string "fast"`, `int 300`, `Item`, `null`.
std::string describe(const Value& value);

/// The order of a table's keys.
bool key_precedes(const Value& left, const Value& right);

} // namespace tutti
