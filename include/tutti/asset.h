#pragma once

#include <tutti/value.h>

#include <any>

namespace tutti {

struct TypeInfo;

/// A file of the project, loaded once for each world. Only `World::reload` changes one, and only if it is `Data`.
struct AssetFile {
    std::string path;       ///< "res://textures/a.png"
    std::uint64_t uid = 0;  ///< Follows from the path alone.
    const TypeInfo* type{}; ///< Chosen by the file's extension.
    bool has_value = false; ///< False if the file is missing.
    std::any content;       ///< What the type's loader returned. That of a `Data` asset is a Value.
};

} // namespace tutti
