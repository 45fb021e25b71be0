#pragma once

#include "project/project.h"
#include "server/script_language.h"

#include <tutti/extensions.h>

namespace tutti {
inline namespace server {

/// A project's declarations, data and scripts, checked for both sides.
class Bake {
public:
    /// `path` is a folder or a single script. Throws LoadError if there is no such project; every other problem is
    /// in `problems`.
    Bake(const std::filesystem::path& path, const Extensions& extensions, Compiler compile);

    Project project;
    Names names;
    Catalog server{Side::Server, names};
    Catalog client{Side::Client, names};
    /// The server's. It can be run if there are no errors.
    std::unique_ptr<Scripts> scripts;
    /// By file and line.
    Diagnostics problems;
};

} // namespace server
} // namespace tutti
