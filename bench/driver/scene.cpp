#include "driver/scene.h"

#include <algorithm>

#include <fmt/core.h>
#include <toml++/toml.h>

namespace tutti::bench {
namespace {

namespace fs = std::filesystem;

const fs::path kProject = TUTTI_BENCH_WORKLOADS;

std::vector<toml::table> read_nodes(const fs::path& file) {
    const toml::table document = toml::parse_file(file.string());
    const toml::array* entries = document["node"].as_array();
    if (!entries || !entries->is_array_of_tables()) throw std::runtime_error(file.string() + " has no nodes");
    std::vector<toml::table> nodes;
    for (const toml::node& entry : *entries) nodes.push_back(*entry.as_table());
    return nodes;
}

std::string name_of(const toml::table& node) { return node["name"].value_or(""); }
std::string script_of(const toml::table& node) { return node["scripts"][0].value_or(""); }

Group read_group(const fs::path& project, const toml::table& entry) {
    Group group{.name = name_of(entry), .count = entry["count"].value_or(0), .script = script_of(entry)};
    if (const auto prefab = entry["prefab"].value<std::string>()) {
        const std::vector<toml::table> nodes = read_nodes(project / *prefab);
        group.script = script_of(nodes.front());
        for (std::size_t i = 1; i < nodes.size(); ++i) group.parts.push_back({name_of(nodes[i]), script_of(nodes[i])});
    }
    return group;
}

std::vector<fs::path> files_below(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(kProject / folder))
        if (entry.path().extension() == ".toml") files.push_back(entry.path().lexically_relative(kProject));
    std::sort(files.begin(), files.end());
    return files;
}

} // namespace

Scene read_scene(const fs::path& project, const std::string& file) {
    Scene scene{.project = project, .file = file};
    for (const toml::table& entry : read_nodes(project / file))
        if (entry.contains("count")) scene.groups.push_back(read_group(project, entry));
    return scene;
}

Scene workload(std::string_view name) { return read_scene(kProject, fmt::format("scenes/{}.toml", name)); }

std::vector<Scene> tuned_workloads() {
    std::vector<Scene> scenes;
    for (const char* name : {"idle", "regen", "mover", "spinner", "chaser", "guard", "looter", "turret"})
        scenes.push_back(workload(name));
    return scenes;
}

std::vector<Scene> untuned_workloads() {
    std::vector<Scene> scenes;
    for (const fs::path& file : files_below("scenes/untuned")) scenes.push_back(read_scene(kProject, file));
    return scenes;
}

std::vector<std::string> workload_names() {
    std::vector<std::string> names;
    for (const fs::path& file : files_below("scenes")) names.push_back(file.stem());
    return names;
}

std::string name_of(const Scene& scene) { return fs::path(scene.file).stem(); }

int node_count(const Scene& scene) {
    int count = 0;
    for (const Group& group : scene.groups) count += group.count;
    return count;
}

} // namespace tutti::bench
