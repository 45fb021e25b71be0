#pragma once

#include "entity/catalog.h"

namespace tutti {
inline namespace server {

/// What follows `///@` on a line.
struct Declaration {
    std::string text;
    Place place;
};

std::vector<Declaration> find_declarations(std::span<const SourceFile> files);

/// Adds to the catalog the built-in properties and events, and those of the declarations that hold on its side.
void read_declarations(std::span<const Declaration> declarations, Catalog& catalog, Diagnostics& problems);

} // namespace server
} // namespace tutti
