#include "lua/code_store.h"

#include "core/encoding.h"
#include "core/scoped.h"

#include <algorithm>

#include <fmt/format.h>
#include <lua.hpp>

namespace tutti::lua {
namespace {

/// A file's modules are compiled in the middle of it. A longer chain of them is broken off, and finished from its end.
constexpr int kDeepestCompile = 32;
struct ChainTooLong {};

/// The files that a module may be in, the likelier first. Throws Error if they are outside the project.
std::array<std::string, 2> places_of_module(std::string_view name) {
    std::string stem(name);
    std::ranges::replace(stem, '.', '/');
    return {ProjectFiles::normalize(stem + ".lua"), ProjectFiles::normalize(stem + "/init.lua")};
}

} // namespace

CodeStore::CodeStore(const ProjectFiles& files, bool lockstep)
    : files_(&files), compiler_(luaL_newstate(), lua_close), lockstep_(lockstep) {}

const Code* CodeStore::find_script(std::string_view path) const {
    const auto found = scripts_.find(path);
    return found == scripts_.end() ? nullptr : found->second.get();
}

const Code* CodeStore::find_module(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

const Code* CodeStore::find_module_file(std::string_view path) const {
    const auto found = modules_.find(path);
    return found == modules_.end() ? nullptr : found->second.get();
}

std::string_view CodeStore::function_at(std::string_view path, int line) const {
    for (const Cache* cache : {&scripts_, &modules_})
        if (const auto code = cache->find(path); code != cache->end())
            for (const Declaration& declared : code->second->facts.declarations)
                if (declared.line == line && line > 1) return declared.path;
    return {};
}

const Code& CodeStore::module(std::string_view name) {
    if (const Code* found = try_module(name)) return *found;
    const auto [file, package] = places_of_module(name);
    const std::string& meant = files_->describe_hindrance(package).empty() ? file : package;
    throw Error(fmt::format("no module \"{}\": {}", name, files_->describe_missing(meant)));
}

const Code* CodeStore::try_module(std::string_view name) {
    if (const Code* known = find_module(name)) return known;
    for (const std::string& place : places_of_module(name))
        if (const std::string path = files_->resolve(place); exists(path))
            return by_name_[std::string(name)] = &compile(path, true, modules_);
    return nullptr;
}

const Code& CodeStore::compile(const std::string& path, bool is_module, Cache& cache) {
    if (const auto known = cache.find(path); known != cache.end()) return *known->second;
    // Entered before it is compiled, so that modules which require each other end.
    Code& code = *(cache[path] = std::make_shared<Code>(Code{path}));
    unfinished_.push_back({&code, is_module});
    if (depth_ == kDeepestCompile) throw ChainTooLong();
    if (depth_ > 0) return finish_last(), code;
    while (!unfinished_.empty()) {
        try {
            finish_last();
        } catch (const ChainTooLong&) {
            continue;
        }
    }
    return code;
}

void CodeStore::finish_last() {
    const Scoped deeper(depth_, depth_ + 1);
    Code& code = *unfinished_.back().code;
    const bool is_module = unfinished_.back().is_module;
    const std::string& path = code.path;
    const auto effects_of = [&](std::string_view name) -> std::optional<Effects> {
        try {
            const Code* required = try_module(name);
            return required && !required->bytecode.empty() ? std::optional(required->facts.effects) : std::nullopt;
        } catch (const Error&) {
            return std::nullopt; // It is an error only if the script gets as far as requiring it.
        }
    };
    try {
        const std::string& source = read(path);
        code.last_line =
            1 + static_cast<int>(std::ranges::count(source.substr(0, source.find_last_not_of("\r\n")), '\n'));
        const auto names = [&](std::string_view word) { return source.find(word) != std::string::npos; };
        code.takes_snapshots = names("snapshot");
        code.searches_space = names("toast") && (names("nearest") || names("within"));
        code.reads_data = names("data");
        code.facts = lower(source, {path, is_module, effects_of, lockstep_});
        code.bytecode = to_bytecode(std::exchange(code.facts.code, {}), path);
        code.problems = code.facts.warnings;
        if (const auto warning = find_foreign_encoding(source, path)) code.problems.push_back(*warning);
    } catch (const LoadError& failure) {
        code.problems = failure.diagnostics();
    } catch (const Error& failure) {
        code.problems = {{path, 0, failure.what()}};
    }
    for (const Requirement& requirement : code.facts.requirements) effects_of(requirement.module);
    note_assignments(code);
    unfinished_.pop_back();
    notable_parts_.reset();
}

const std::string& CodeStore::read(const std::string& path) {
    if (const std::string* known = source_of(path)) return *known;
    return *(sources_[path] = std::make_shared<const std::string>(files_->read(path, ProjectFiles::kLargestScript)));
}

void CodeStore::note_assignments(const Code& code) {
    for (const Requirement& requirement : code.facts.requirements)
        if (requirement.assigns_fields) assigned_into_.insert(find_module(requirement.module));
}

std::string CodeStore::to_bytecode(const std::string& code, const std::string& path) {
    lua_State* L = compiler_.get();
    lua_settop(L, 0);
    if (luaL_loadbuffer(L, code.data(), code.size(), ("@" + path).c_str()) != 0) {
        // The source pass has accepted it, so this is one of LuaJIT's own limits: "file:line: cause".
        const std::string_view message = lua_tostring(L, -1);
        const std::size_t cause = message.find(": ");
        const int line = std::atoi(message.data() + message.rfind(':', cause - 1) + 1);
        throw LoadError({{path, line, std::string(message.substr(cause + 2))}});
    }
    std::string bytecode;
    const auto append = [](lua_State*, const void* bytes, std::size_t size, void* text) {
        return static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size), 0;
    };
    lua_dump(L, append, &bytecode);
    return bytecode;
}

void CodeStore::survey() {
    if (std::exchange(is_surveyed_, true)) return;
    for (const std::string& path : files_->list(".lua")) script(path);
}

Diagnostics CodeStore::problems_of(const std::string& path) {
    const Code& code = script(path);
    Diagnostics problems = code.problems;
    for (const Requirement& requirement : code.facts.requirements) {
        try {
            module(requirement.module);
        } catch (const Error& failure) {
            problems.push_back({path, requirement.line, failure.what()});
        }
    }
    return problems;
}

bool CodeStore::is_stateful(const Code& module) const {
    return !module.facts.effects.per_lane && (module.facts.effects.keeps_state || assigned_into_.contains(&module));
}

std::vector<const Code*> CodeStore::notable_parts(const Code& code) {
    if (code.facts.requirements.empty() && !code.facts.requires_by_computed_name) return {&code};
    // A prefab that is first used an hour from now may assign into a module, and nodes cannot change lanes then.
    survey();
    if (!notable_parts_) notable_parts_ = trace_notable_modules();
    std::vector<const Code*> parts = (*notable_parts_)[&code];
    parts.insert(parts.begin(), &code);
    return parts;
}

// Most scripts reach most modules, and few modules are notable, so the search runs from those to their users.
CodeStore::Links CodeStore::trace_notable_modules() const {
    Links users;
    for (const Cache* cache : {&scripts_, &modules_})
        for (const auto& [path, code] : *cache)
            for (const Requirement& requirement : code->facts.requirements)
                users[find_module(requirement.module)].push_back(code.get());
    std::map<std::string_view, const Code*> notable;
    for (const auto& [path, module] : modules_)
        if (module->takes_snapshots || module->searches_space || is_stateful(*module)) notable[path] = module.get();

    Links reached;
    for (const auto& [path, module] : notable)
        for (std::vector<const Code*> open{module}; !open.empty();) {
            const Code* used = open.back();
            open.pop_back();
            for (const Code* user : users[used]) {
                std::vector<const Code*>& parts = reached[user];
                if (!parts.empty() && parts.back() == module) continue;
                parts.push_back(module);
                open.push_back(user);
            }
        }
    return reached;
}

const std::string* CodeStore::source_of(const std::string& path) const {
    const auto found = sources_.find(path);
    return found == sources_.end() ? nullptr : found->second.get();
}

std::string CodeStore::module_name(const std::string& path) const {
    const auto found = std::ranges::find_if(by_name_, [&](const auto& named) { return named.second->path == path; });
    return found == by_name_.end() ? "" : found->first;
}

std::set<std::string> CodeStore::files_where(const std::function<bool(const Code&)>& test) const {
    std::set<std::string> paths;
    for (const Cache* cache : {&scripts_, &modules_})
        for (const auto& [path, code] : *cache)
            if (test(*code)) paths.insert(path);
    return paths;
}

std::set<std::string> CodeStore::with_dependants(std::set<std::string> paths) const {
    const auto is_listed = [&](const std::string& path) { return paths.contains(path); };
    const auto names_listed = [&](const Requirement& requirement) {
        if (const Code* found = find_module(requirement.module)) return is_listed(found->path);
        try {
            return std::ranges::any_of(places_of_module(requirement.module), is_listed); // It may be a new file.
        } catch (const Error&) {
            return false;
        }
    };
    for (std::size_t before = 0; std::exchange(before, paths.size()) != paths.size();) {
        const bool has_module = std::ranges::any_of(paths, [&](const std::string& path) { return is_required(path); });
        paths.merge(files_where([&](const Code& code) {
            return (has_module && code.facts.requires_by_computed_name) ||
                   std::ranges::any_of(code.facts.requirements, names_listed);
        }));
    }
    return paths;
}

void CodeStore::recompile(const std::set<std::string>& stale, const std::map<std::string, std::string>& texts) {
    for (const auto& [path, text] : texts) sources_[path] = std::make_shared<const std::string>(text);
    std::set<std::string> names;
    for (const auto& [name, code] : by_name_)
        if (stale.contains(code->path)) names.insert(name);
    for (const std::string& name : names) by_name_.erase(name);
    for (const std::string& path : stale) scripts_.erase(path), modules_.erase(path);

    for (const std::string& name : names)
        if (std::ranges::any_of(places_of_module(name), [&](auto& path) { return exists(path); })) module(name);
    for (const std::string& path : stale) script(path);

    notable_parts_.reset();
    assigned_into_.clear();
    for (const Cache* cache : {&scripts_, &modules_})
        for (const auto& [path, code] : *cache) note_assignments(*code);
}

} // namespace tutti::lua
