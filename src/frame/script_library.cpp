#include "frame/script_library.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

/// A script's function beside a host's method of the same name is how a script extends that method.
bool hides_method(const Script& script, const TypeInfo& type, const std::string& key) {
    const bool is_variable = std::ranges::count(script.schema.variables, key, &Variable::path) > 0;
    return std::ranges::any_of(type.levels(), [&](const TypeInfo* level) {
        const bool is_built_in = level->name == "Node" || level->name == "Node3D";
        return (is_built_in || is_variable) && level->find_method(key);
    });
}

} // namespace

Diagnostic cannot_move_nodes_of(const Script& script) {
    return {script.path, 0,
            "this script now requires a module that keeps state, so its nodes would have to move to the first lane, "
            "which a reload cannot do; restart, or mark a mere cache ---@per_lane"};
}

const Script& ScriptLibrary::script(const std::string& path) {
    if (const auto known = by_path_.find(path); known != by_path_.end()) return *known->second;
    Script& script = scripts_.emplace_back(Script{.path = path, .index = static_cast<std::uint32_t>(scripts_.size())});
    by_path_[path] = &script;
    language_.load(script);
    for (const Diagnostic& problem : script.problems) journal_.report(problem);
    return script;
}

void ScriptLibrary::replace(Script script) {
    Script& place = scripts_[script.index];
    place = std::move(script);
    std::erase_if(checked_, [&](const auto& pair) { return pair.first == &place; });
    for (const Diagnostic& problem : place.problems) journal_.report(problem);
}

void ScriptLibrary::check_against(const Script& script, const TypeInfo& type) {
    if (!checked_.emplace(&script, &type).second) return;
    for (const auto& [key, line] : script.keys) {
        const char* member = type.find_field(key) ? "field" : hides_method(script, type, key) ? "method" : nullptr;
        if (member)
            journal_.report({script.path, line,
                             fmt::format("on self, \"{}\" hides the node's {} of that name", key, member),
                             Severity::Warning});
    }
}

} // namespace tutti
