#include "frame/scenes.h"

#include "frame/runaway.h"
#include "project/document.h"
#include "scene/data_file.h"
#include "scene/extent.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {

const Blueprint& Scenes::named_in_settings(const std::string& path, int line) {
    try {
        return parts_.blueprints.of_file(path);
    } catch (const LoadError&) {
        throw;
    } catch (const Error& failure) {
        throw LoadError({{line > 0 ? kSettingsFile : path, line, failure.what()}});
    }
}

std::vector<Builder::Draft> Scenes::construct_globals() {
    const Project& project = parts_.project;
    std::vector<Builder::Draft> drafts(1 + project.settings.globals.size());
    parts_.builder.construct(drafts.front(), parts_.blueprints.of_type(project.types.get<Node>()), 0, "global");
    parts_.tree.global_root = drafts.front().slots.front();
    for (std::size_t index = 1; index < drafts.size(); ++index)
        parts_.builder.construct(drafts[index],
                                 named_in_settings(project.settings.globals[index - 1], project.globals_line),
                                 parts_.tree.global_root);
    return drafts;
}

std::vector<NodeId> Scenes::load(const std::string& scene, Builder::Outside outside) {
    const Project& project = parts_.project;
    Tree& tree = parts_.tree;
    std::vector<Builder::Draft> globals;
    Builder::Draft level;
    try {
        const Blueprint& blueprint = scene.empty()
                                         ? named_in_settings(project.settings.main_scene, project.main_scene_line)
                                         : named_in_settings(scene, 0);
        globals = construct_globals();
        level = prepare(blueprint, 0, {}, outside);
        for (Builder::Draft& draft : globals) parts_.builder.connect(draft, Builder::Outside::Expected);
    } catch (...) {
        tree.world_root = tree.global_root = 0; // Nothing has started, so nothing is to be shut down.
        throw;
    }
    return start_scene(level, globals);
}

std::vector<NodeId> Scenes::replace(const std::string& file, const Table& values, Builder::Outside outside) {
    Tree& tree = parts_.tree;
    const Slot old_root = tree.world_root;
    const Builder::Draft level = prepare(parts_.blueprints.of_file(file), 0, values, outside);

    // Only now is it certain that there is a scene to go on with.
    tree.world_root = old_root;
    if (old_root) parts_.changes.erase(parts_.lifecycle.finish(std::array{tree.id(old_root)}));
    tree.world_root = level.slots.front();
    return start_scene(level, {});
}

std::vector<NodeId> Scenes::start_scene(const Builder::Draft& level, std::span<const Builder::Draft> globals) {
    const Tree& tree = parts_.tree;
    std::vector<NodeId> as_written;
    as_written.reserve(level.slots.size());
    for (const Slot slot : level.slots) as_written.push_back(tree.id(slot));

    for (const Builder::Draft& draft : globals) attach(draft, false);
    const std::vector<NodeId> nodes = attach(level, true);
    if (!globals.empty()) start_in_stages(tree.subtree(tree.global_root));
    start_in_stages(nodes);
    return as_written;
}

Builder::Draft Scenes::prepare(const Blueprint& blueprint, Slot parent, const Table& values, Builder::Outside outside) {
    const Value* name = values.find("name");
    if (name && name->kind() != Kind::String)
        throw Error(describe_mismatch("name", {Kind::String}, *name, parts_.tree));
    if (name) require_node_name(name->as<std::string>());

    Builder::Draft draft;
    const Slot old_root = parts_.tree.world_root;
    try {
        parts_.builder.construct(draft, blueprint, parent, name ? name->as<std::string>() : std::string_view());
        if (!parent) parts_.tree.world_root = draft.slots.front();
        parts_.builder.connect(draft, outside);
        parts_.builder.customize(draft, values);
    } catch (...) {
        parts_.builder.discard(draft);
        parts_.tree.world_root = old_root;
        throw;
    }
    return draft;
}

std::vector<NodeId> Scenes::attach(const Builder::Draft& draft, bool is_scene) {
    std::vector<NodeId> nodes = parts_.builder.attach(draft, is_scene);
    parts_.poses.capture_new(nodes);
    for (std::size_t index = 0; index < draft.slots.size(); ++index)
        for (const std::string& tag : draft.blueprint->nodes[index].spec->tags)
            parts_.tags.set(draft.slots[index], tag, true);
    for (const auto& [one, other] : draft.partners) parts_.changes.queue(change::Interact{one, other});
    return nodes;
}

/// Each stage is like a small frame: it sees the tags and poses that the one before left.
void Scenes::start_in_stages(std::span<const NodeId> nodes) {
    parts_.tags.refresh();
    parts_.lifecycle.start(nodes, [this] {
        parts_.changes.settle();
        parts_.tags.refresh();
        parts_.poses.capture_all();
    });
}

Slot Scenes::create(Slot parent, std::string_view what, const Table& values) {
    const Blueprint& blueprint = names_a_file(what)
                                     ? parts_.blueprints.of_file(what)
                                     : parts_.blueprints.of_type(parts_.project.types.get(what, Kind::Node));
    if (parts_.tree.size() + blueprint.nodes.size() > Extent::kMostNodes)
        throw Runaway(fmt::format("a world may have at most {} nodes", Extent::kMostNodes));
    const Builder::Draft draft = prepare(blueprint, parent, values, Builder::Outside::Expected);
    parts_.lifecycle.start(attach(draft, false), {});
    return draft.slots.front();
}

void Scenes::request_change(std::string_view scene, Table values) {
    parts_.blueprints.of_file(scene);
    request_ = {ProjectFiles::normalize(scene), std::move(values)};
}

void Scenes::change_if_requested() {
    const std::optional<Request> request = std::exchange(request_, std::nullopt);
    if (request)
        parts_.journal.attempt_file(request->file,
                                    [&] { replace(request->file, request->values, Builder::Outside::Required); });
}

void Scenes::check() {
    const Project& project = parts_.project;
    parts_.journal.attempt_file(kSettingsFile, [&] { construct_globals(); });
    if (project.main_scene_line > 0)
        parts_.journal.attempt_file(kSettingsFile,
                                    [&] { named_in_settings(project.settings.main_scene, project.main_scene_line); });

    const std::vector<std::string> scenes = list_scenes();
    // A file of too many nodes is apt to be made of prefabs that are barely allowed, and those can wait.
    constexpr std::size_t kFewNodes = 10'000;
    const auto size_of = [&](const std::string& file) { return parts_.blueprints.count_nodes(file); };
    const auto is_too_large = [&](const std::string& file) { return size_of(file) > Extent::kMostNodes; };
    const bool skips_large = std::ranges::any_of(scenes, is_too_large);
    for (const std::string& file : scenes) {
        if (skips_large && size_of(file) > kFewNodes && !is_too_large(file)) continue;
        Builder::Draft draft;
        parts_.journal.attempt_file(file, [&] { check_file(file, draft); });
        parts_.builder.discard(draft);
    }
    for (const std::string& file : parts_.language.list_scripts())
        parts_.scripts.check_against(parts_.scripts.script(file), project.types.get<Node>());
    parts_.tree.global_root = 0;
}

std::vector<std::string> Scenes::list_scenes() {
    const Project& project = parts_.project;
    std::vector<std::string> files = project.files.list(".toml");
    std::erase_if(files, [&](const std::string& file) {
        bool is_scene =
            file == project.settings.main_scene || file.starts_with("scenes/") || file.starts_with("prefabs/");
        if (!is_scene && file != kSettingsFile)
            parts_.journal.attempt_file(
                file, [&] { is_scene = describes_nodes(parse_toml(project.files.read(file), file)); });
        return !is_scene;
    });
    return files;
}

void Scenes::check_file(const std::string& file, Builder::Draft& draft) {
    const bool is_main = file == parts_.project.settings.main_scene;
    parts_.builder.construct(draft, parts_.blueprints.of_file(file), 0);
    for (const Blueprint::Entry& node : draft.blueprint->nodes)
        for (const Script* script : node.spec->scripts) parts_.scripts.check_against(*script, *node.spec->type);
    parts_.tree.world_root = is_main ? draft.slots.front() : 0;
    parts_.builder.connect(draft, is_main ? Builder::Outside::Required : Builder::Outside::Unknown);
}

} // namespace tutti
