#pragma once

#include "scene/assets.h"
#include "scene/blueprint.h"

#include <map>

namespace tutti {

/// Reads each scene and prefab of a world once.
class Blueprints {
public:
    /// `report` hears of problems that do not stop a file from loading.
    Blueprints(const Project& project, Assets& assets, ScriptSource& scripts,
               std::function<void(const Diagnostic&)> report)
        : project_(project), assets_(assets), scripts_(scripts), report_(std::move(report)) {}

    /// Throws LoadError for what is wrong in the file, and Error if it is missing or contains itself.
    const Blueprint& of_file(std::string_view path);
    /// A single node, named for its type.
    const Blueprint& of_type(const TypeInfo& type);

    /// Has each file checked against its scripts anew, when it is next asked for. No blueprint may be in use.
    void forget() { files_.clear(); }
    /// The same, and this file is read from disk again. Returns whether it had been read.
    bool forget_text(const std::string& file);
    /// The same, and this text stands in for the file from now on. Only one file has a stand-in.
    void substitute(std::string file, std::string text);

private:
    static constexpr std::size_t kDeepestNesting = 100;

    struct Loaded {
        Blueprint blueprint;
        Diagnostics errors;
    };
    const Loaded& load(const std::string& file);

    const Project& project_;
    Assets& assets_;
    ScriptSource& scripts_;
    std::function<void(const Diagnostic&)> report_;
    TextMap<Loaded> files_;
    TextMap<std::string> texts_; ///< Of the files that have loaded, so that a half-saved one cannot take their place.
    std::string substituted_, substitute_;
    std::map<const TypeInfo*, Blueprint> types_;
    std::vector<std::string> reading_;
};

} // namespace tutti
