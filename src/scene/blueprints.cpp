#include "scene/blueprints.h"

#include "scene/scene_reader.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {

void require_node_name(std::string_view name) {
    constexpr std::size_t kLongestName = 255;
    if (name.size() > kLongestName) throw Error(fmt::format("a node's name has at most {} bytes", kLongestName));
    if (name.empty() || name.find('/') != std::string_view::npos)
        throw Error(fmt::format("\"{}\" cannot be a node's name: a name is not empty and has no /", name));
}

const Blueprint& Blueprints::of_file(std::string_view path) {
    const auto known = files_.find(path);
    Loaded& loaded = known != files_.end() ? known->second : measure(ProjectFiles::normalize(path));
    if (loaded.document) read(loaded);
    if (!loaded.errors.empty()) throw LoadError(loaded.errors);
    return loaded.blueprint;
}

Blueprints::Loaded& Blueprints::measure(const std::string& file) {
    if (const auto known = files_.find(file); known != files_.end()) return known->second;
    auto kept = texts_.extract(file);
    Loaded loaded{.blueprint{.file = file}};
    loaded.text = file == substituted_ ? substitute_ : kept ? kept.mapped() : project_.files.read(file);

    measuring_.push_back(file);
    ElementReader(file, loaded.errors).attempt(0, [&] {
        Element document = parse_toml(loaded.text, file);
        loaded.extent = measure_scene(document, file, [this](const std::string& path) { return extent_of(path); });
        if (loaded.extent.excess) throw LoadError({*loaded.extent.excess});
        loaded.document = std::move(document);
        texts_.insert(std::move(kept));
    });
    measuring_.pop_back();
    return files_[file] = std::move(loaded);
}

Extent Blueprints::extent_of(const std::string& path) {
    Diagnostics found_when_read;
    const ElementReader quiet(path, found_when_read);
    std::string file;
    if (!quiet.attempt(0, [&] { file = ProjectFiles::normalize(path); })) return {};
    if (const auto again = std::ranges::find(measuring_, file); again != measuring_.end())
        throw Error(fmt::format("prefab cycle: {} -> {}", fmt::join(again, measuring_.end(), " -> "), file));
    require_prefab_depth(measuring_.size());
    Extent extent;
    quiet.attempt(0, [&] { extent = measure(file).extent; });
    return extent;
}

void Blueprints::read(Loaded& loaded) {
    const std::string& file = loaded.blueprint.file;
    const Element document = *std::exchange(loaded.document, std::nullopt);
    Diagnostics notes;
    const ElementReader errors(file, loaded.errors);
    errors.attempt(0, [&] {
        const ElementReader noted(file, notes);
        const SpecReader specs(errors, noted, is_lenient ? noted : errors, project_, assets_, scripts_);
        read_scene(document, specs, *this, loaded.blueprint);
    });

    for (const Diagnostic& note : notes) report_(note);
    // A broken prefab that is used twice would be listed twice.
    Diagnostics distinct;
    std::ranges::sort(loaded.errors, {}, [](const Diagnostic& d) { return std::tie(d.file, d.line, d.message); });
    std::ranges::unique_copy(loaded.errors, std::back_inserter(distinct));
    loaded.errors = std::move(distinct);
    texts_.erase(file);
    if (loaded.errors.empty() && file != substituted_) texts_[file] = std::move(loaded.text);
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
