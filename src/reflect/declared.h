// The static types of server and client scripts, and the text in which they are declared.
//
// Each is a TypeInfo, so two types are the same if their `accepts` is. Its values are of its `kind`: an `int8` or an
// enum is an Int, an array or dictionary a Table, an entity an Object, and an `any` of whatever kind it holds.
#pragma once

#include <tutti/registry.h>

namespace tutti {

/// Declares `bool`, `int8` to `uint64`, `float32`, `float64`, `string`, `hstring`, `ident`, `mpos`, `msize`, `mdir`,
/// `timespan`, `nanotime` and `any`.
void declare_value_types(Registry& types);
TypeInfo& declare_enum(Registry& types, std::string name, std::vector<Enumerator> enumerators);

inline ValueType type_of(const TypeInfo& type, bool nullable = false) { return {type.kind, false, &type, nullable}; }
ValueType array_of(Registry& types, const ValueType& item);
ValueType dictionary_of(Registry& types, const ValueType& key, const ValueType& item);

inline bool is_enum(const TypeInfo& type) { return !type.enumerators.empty(); }
/// Whether it takes that type, or that with a `?`, and not by `&`.
inline bool takes(const Parameter& parameter, std::string_view type) {
    return parameter.type.accepts && parameter.type.accepts->name == type && !parameter.by_reference;
}
/// Whether it is, or holds, nothing but values: what a property may be.
bool is_value_type(const ValueType& type);

// These throw Error, with the nearest name.
/// By its own name or that of AngelScript: `int32` or `int`.
const TypeInfo& named_type(std::string_view name, const Registry& types);
/// `int`, `Critter?`, `hstring[]`, `string=>int32[]`
ValueType parse_type(std::string_view text, Registry& types);
/// `int32 count, Critter? by, bool& allowed, bool loud = true, ...`
void parse_parameters(std::string_view text, Registry& types, Method& method);
/// `Item AddItem(hstring pid, int32 count)`
Method parse_signature(std::string_view text, Registry& types);

/// What `parse_signature` reads.
std::string to_string(const Method& method);
/// Whether the types of their parameters and results are the same, `?` and `&` included.
bool have_same_signature(const Method& left, const Method& right);

} // namespace tutti
