#pragma once

#include "entity/catalog.h"

#include <tutti/extensions.h>

namespace tutti {
inline namespace server {

/// What the problems of a host's extensions give as their file.
inline constexpr const char* kHostFile = "(host)";

/// Gives the catalog's types their members: the built-in ones, the declared ones and, on the server, the host's.
void describe_api(Catalog& catalog, const Extensions& extensions, Diagnostics& problems);

/// In Markdown.
std::string write_reference(const Catalog& server, const Catalog& client);

} // namespace server
} // namespace tutti
