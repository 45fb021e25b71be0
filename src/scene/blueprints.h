#pragma once

#include "scene/assets.h"
#include "scene/blueprint.h"
#include "scene/extent.h"

#include <map>

namespace tutti {

/// Reads each scene and prefab of a world once.
class Blueprints {
public:
    /// `report` hears of problems that do not stop a file from loading.
    Blueprints(const Project& project, Assets& assets, ScriptSource& scripts,
               std::function<void(const Diagnostic&)> report)
        : project_(project), assets_(assets), scripts_(scripts), report_(std::move(report)) {}

    /// Throws LoadError for what is wrong in the file, and Error if it is missing.
    const Blueprint& of_file(std::string_view path);
    /// Found without making them; 0 if the file cannot be read.
    std::size_t count_nodes(const std::string& path) { return extent_of(path).nodes; }
    /// A single node, named for its type.
    const Blueprint& of_type(const TypeInfo& type);

    /// Has each file checked against its scripts anew, when it is next asked for. No blueprint may be in use.
    void forget() { files_.clear(); }
    /// The same, and this file is read from disk again. Returns whether it had been read.
    bool forget_text(const std::string& file);
    /// The same, and this text stands in for the file from now on. Only one file has a stand-in.
    void substitute(std::string file, std::string text);

    /// For an editor, which has to open a scene in order to mend it: settings that no longer fit are only reported.
    bool is_lenient = false;

private:
    struct Loaded {
        Extent extent;
        Blueprint blueprint;
        Diagnostics errors;
        // Kept from when it is measured until it is read.
        std::string text;
        std::optional<Element> document;
    };
    Loaded& measure(const std::string& file);
    Extent extent_of(const std::string& path);
    void read(Loaded& loaded);

    const Project& project_;
    Assets& assets_;
    ScriptSource& scripts_;
    std::function<void(const Diagnostic&)> report_;
    TextMap<Loaded> files_;
    TextMap<std::string> texts_; ///< Of the files that have loaded, so that a half-saved one cannot take their place.
    std::string substituted_, substitute_;
    std::map<const TypeInfo*, Blueprint> types_;
    std::vector<std::string> measuring_;
};

} // namespace tutti
