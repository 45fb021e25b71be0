#pragma once

#include <tutti/value.h>

namespace tutti {

struct Element;

/// The contents of a `.json` or `.toml` file. Throws LoadError.
Value parse_data(std::string_view text, const std::string& file);

/// Whether a TOML file is a scene or prefab rather than data.
bool describes_nodes(const Element& root);

} // namespace tutti
