// The values that a project gives in TOML: prototypes and settings.
#pragma once

#include "entity/catalog.h"
#include "project/project.h"

namespace tutti {
inline namespace server {

/// The catalogs of the server and the client. A file may name what either has, and each takes what is its own.
using Catalogs = std::array<Catalog*, 2>;

/// A function that a prototype names as its `InitScript`.
struct InitScriptUse {
    const EntityType* type;
    std::string function;
    Place place;
};

/// Reads those of `paths` that are `.toml` files below `protos/`, and gives each type its `Default`.
std::vector<InitScriptUse> read_prototypes(const ProjectFiles& files, std::span<const std::string> paths,
                                           const Catalogs& catalogs, Diagnostics& problems);

/// Reads `[settings]` of `tutti.toml`.
void read_settings(const Project& project, const Catalogs& catalogs, Diagnostics& problems);

} // namespace server
} // namespace tutti
