#pragma once

#include "core/names.h"
#include "project/document.h"

#include <tutti/type_info.h>

namespace tutti {
inline namespace server {

/// Reads TOML elements as values of declared types.
class TypedReader : public ElementReader {
public:
    TypedReader(std::string file, Names& names, Diagnostics& problems)
        : ElementReader(std::move(file), problems), names_(names) {}

    /// Reports an element that is not of the type.
    std::optional<Value> read(const Element& element, const TypeInfo& type, std::string_view subject) const;

private:
    std::optional<Value> read_container(const Element& element, const TypeInfo& type, std::string_view subject) const;
    std::optional<Value> read_enum(const Element& element, const TypeInfo& type, std::string_view subject) const;
    Value convert(const Element& element, const TypeInfo& type) const;

    Names& names_;
};

} // namespace server
} // namespace tutti
