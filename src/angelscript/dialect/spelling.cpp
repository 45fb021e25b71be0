#include "dialect/spelling.h"

#include "core/text.h"

#include <fmt/format.h>

namespace tutti::as {

std::string lowered_name(std::string_view name) { return fmt::to_string(fmt::join(split(name, '.'), kMark)); }

std::string lowered_name(const TypeInfo& type) {
    if (type.key) return fmt::format("dict<{}, {}>", lowered_type(*type.key), lowered_type(*type.item));
    if (type.item) return fmt::format("array<{}>", lowered_type(*type.item));
    if (type.role) return fmt::format("{}Callback", kMark);
    if (type.name == "Game") return fmt::format("{}Game", kMark);
    if (type.name == "int32") return "int";
    if (type.name == "uint32") return "uint";
    if (type.name == "float32") return "float";
    return type.name == "float64" ? "double" : type.name;
}

std::string lowered_type(const ValueType& type) {
    return lowered_name(*type.accepts) + (type.kind == Kind::Object || type.kind == Kind::Table ? "@" : "");
}

} // namespace tutti::as
