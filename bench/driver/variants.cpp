#include "driver/variants.h"

#include "driver/scene.h"

#include <regex>

#include <fmt/core.h>

namespace tutti::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSceneFile = "scenes/variety.toml";

/// Scales each number that has a decimal point. Whole numbers may be indices, so they stay.
std::string scale_constants(std::string source, double factor) {
    static const std::regex decimal(R"(\b\d+\.\d+\b)");
    std::string scaled;
    for (std::smatch match; std::regex_search(source, match, decimal); source = match.suffix().str())
        scaled += fmt::format("{}{:.6f}", match.prefix().str(), std::stod(match.str()) * factor);
    return scaled + source;
}

std::string node_entry(const std::string& name) { return fmt::format("\n[[node]]\nname = \"{}\"\n", name); }

std::string scripted_entry(const std::string& name, const std::string& script) {
    return node_entry(name) + fmt::format("type = \"Node3D\"\nscripts = [\"{}\"]\n", script);
}

/// Writes the variant's files, and gives its entry in the scene.
std::string write_variant(const fs::path& folder, const Scene& original, int variant) {
    const Group& group = original.groups.at(0);
    const fs::path source = original.project;
    const std::string name = fmt::format("{}{}", group.name, variant);
    const std::string script = fmt::format("scripts/{}.lua", name);
    const std::string text = scale_constants(read_file(source / group.script), 1 + variant / 997.0);
    write_file(folder / script, fmt::format("-- Variant {} of {}.\n{}", variant, group.script, text));
    if (group.parts.empty()) return scripted_entry(name, script);

    std::string nodes = scripted_entry(name, script);
    for (const Part& part : group.parts) {
        write_file(folder / part.script, read_file(source / part.script));
        nodes += scripted_entry(part.name, part.script);
    }
    const std::string prefab = fmt::format("prefabs/{}.toml", name);
    write_file(folder / prefab, nodes);
    return node_entry(name) + fmt::format("prefab = \"{}\"\n", prefab);
}

} // namespace

VariantProject::VariantProject(const std::vector<Scene>& originals, int scripts, int nodes_each) {
    std::string nodes = node_entry("level") + node_entry("player") + "type = \"Node3D\"\n";
    for (int variant = 0; variant < scripts; ++variant) {
        nodes += write_variant(folder_.path(), originals[variant % originals.size()], variant);
        nodes += fmt::format("count = {}\n", nodes_each);
    }
    write_file(folder_.path() / kSceneFile, nodes);
    write_file(folder_.path() / "tutti.toml", fmt::format("main_scene = \"{}\"\n", kSceneFile));
}

Scene VariantProject::scene() const { return read_scene(folder_.path(), kSceneFile); }

} // namespace tutti::bench
