#include "scene/blueprints.h"

#include "scene/scene_reader.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {

void require_node_name(std::string_view name) {
    if (name.empty() || name.find('/') != std::string_view::npos)
        throw Error(fmt::format("\"{}\" cannot be a node's name: a name is not empty and has no /", name));
}

const Blueprint& Blueprints::of_file(std::string_view path) {
    const auto known = files_.find(path);
    const Loaded& loaded = known != files_.end() ? known->second : load(ProjectFiles::normalize(path));
    if (!loaded.errors.empty()) throw LoadError(loaded.errors);
    return loaded.blueprint;
}

const Blueprints::Loaded& Blueprints::load(const std::string& file) {
    if (const auto known = files_.find(file); known != files_.end()) return known->second;
    if (const auto again = std::ranges::find(reading_, file); again != reading_.end())
        throw Error(fmt::format("prefab cycle: {} -> {}", fmt::join(again, reading_.end(), " -> "), file));
    if (reading_.size() > kDeepestNesting)
        throw Error(fmt::format("prefabs are nested more than {} deep", kDeepestNesting));
    auto kept = texts_.extract(file);
    std::string text = file == substituted_ ? substitute_ : kept ? std::move(kept.mapped()) : project_.files.read(file);

    Loaded loaded;
    loaded.blueprint.file = file;
    Diagnostics notes;
    const ElementReader errors(file, loaded.errors);
    reading_.push_back(file);
    errors.attempt(0, [&] {
        const SpecReader specs(errors, ElementReader(file, notes), project_, assets_, scripts_);
        read_scene(parse_toml(text, file), specs, *this, loaded.blueprint);
    });
    reading_.pop_back();

    for (const Diagnostic& note : notes) report_(note);
    // A broken prefab that is used twice would be listed twice.
    Diagnostics distinct;
    std::ranges::sort(loaded.errors, {}, [](const Diagnostic& d) { return std::tie(d.file, d.line, d.message); });
    std::ranges::unique_copy(loaded.errors, std::back_inserter(distinct));
    loaded.errors = std::move(distinct);
    if (loaded.errors.empty() && file != substituted_) texts_[file] = std::move(text);
    return files_[file] = std::move(loaded);
}

bool Blueprints::forget_text(const std::string& file) {
    const bool was_read = texts_.erase(file) > 0 || files_.contains(file);
    forget();
    return was_read;
}

void Blueprints::substitute(std::string file, std::string text) {
    forget();
    substituted_ = std::move(file);
    substitute_ = std::move(text);
}

const Blueprint& Blueprints::of_type(const TypeInfo& type) {
    Blueprint& blueprint = types_[&type];
    if (blueprint.nodes.empty())
        blueprint.nodes.push_back({type.name, &blueprint.specs.emplace_back(NodeSpec{.type = &type})});
    return blueprint;
}

} // namespace tutti
