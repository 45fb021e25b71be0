#pragma once

#include "scene/assets.h"

#include <map>

namespace tutti {

/// The saved games under a project's `save/`. All of it needs the world to itself.
class Saves {
public:
    Saves(const ProjectFiles& files, Assets& assets) : files_(files), assets_(assets) {}

    /// Keeps a value until `flush`. Throws Error for a bad name, or a value that holds a node.
    void store(const std::string& slot, const Value& value);
    /// Nil if there is no such save. Throws Error if it is damaged.
    Value restore(const std::string& slot);
    /// Writes what has been stored. Each file is replaced whole or not at all.
    Diagnostics flush();

private:
    void write(const std::string& path, const std::string& text);

    const ProjectFiles& files_;
    Assets& assets_;
    std::map<std::string, std::string> unwritten_; ///< Texts by path.
};

} // namespace tutti
