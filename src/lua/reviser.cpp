#include "lua/reviser.h"

#include "core/text.h"
#include "frame/migration.h"
#include "lua/lua_lane.h"

#include <algorithm>

namespace tutti::lua {
namespace {

bool is_lua(const std::string& path) {
    return equal_ignoring_case(std::filesystem::path(path).extension().string(), ".lua");
}

std::set<std::string> groups_of(const Script& script) {
    std::set<std::string> groups;
    for (const Variable& variable : script.schema.variables)
        for (auto end = variable.path.find('/'); end != std::string::npos; end = variable.path.find('/', end + 1))
            groups.insert(variable.path.substr(0, end));
    return groups;
}

/// By path: what becomes of each thing that either version declares. See `Fate` in transplants.lua.
Table fates_of(const Script& before, const Script& after) {
    std::map<std::string, const char*> fates;
    for (const auto& [key, line] : before.keys) fates[key] = "keep";
    for (const Script* version : {&before, &after}) {
        for (const Variable& variable : version->schema.variables) fates[variable.path] = "reset";
        for (const std::string& group : groups_of(*version)) fates[group] = "reset";
    }
    for (const Variable& old : before.schema.variables)
        if (std::ranges::any_of(after.schema.variables, [&](auto& variable) { return keeps_value(old, variable); }))
            fates[old.path] = "keep";
    const std::set<std::string> old_groups = groups_of(before);
    for (const std::string& group : groups_of(after))
        if (old_groups.contains(group)) fates[group] = "merge";
    return {.entries{fates.begin(), fates.end()}};
}

/// The set of the locals that hold state in both versions.
Table lasting_locals(const Code& before, const Code& after) {
    Table names;
    for (const std::string& name : after.facts.state_variables)
        if (std::ranges::count(before.facts.state_variables, name) > 0) names.entries.emplace_back(name, true);
    return names;
}

} // namespace

std::vector<Script> Reviser::revise(const FileChanges& changes) {
    std::set<std::string> news;
    for (const std::string& path : changes.files)
        if (note_edit(path)) news.insert(path);
    if (news.empty() && changes.data.empty()) return {};
    std::erase_if(waiting_, [&](const auto& edit) { return !world_.project.files.exists(edit.first); });

    // Which file read the data is not known, since a lane asks only once.
    const bool affects_loading = std::ranges::any_of(
        changes.data, [&](const Asset& asset) { return backend_.data_read_at_load.contains(asset->uid); });
    std::set<std::string> readers;
    if (affects_loading) readers = backend_.code.files_where(&Code::reads_data);

    const Snapshot before{backend_.code, backend_.scripts};
    Trial trial = settle(std::move(readers), news, before);
    for (const auto& [path, text] : trial.edits) {
        waiting_.erase(path);
        const Code& compiled = backend_.code.script(path);
        if (compiled.bytecode.empty())
            for (const Diagnostic& problem : compiled.problems) world_.journal.report(problem);
        else if (world_.scripts.knows(path) || backend_.code.is_required(path))
            world_.journal.note_reloaded(path);
    }
    tell_lanes(trial, before.code, changes.data);
    return std::move(trial.scripts);
}

bool Reviser::note_edit(const std::string& path) {
    const std::string* running = backend_.code.source_of(path);
    if (!(running || is_lua(path)) || !world_.project.files.exists(path)) return false;
    std::string text;
    try {
        text = world_.project.files.read(path, ProjectFiles::kLargestScript);
    } catch (const std::exception& failure) {
        if (world_.project.files.exists(path)) world_.journal.report({path, 0, failure.what()});
    }
    const auto waiting = waiting_.find(path);
    const std::string* last = waiting != waiting_.end() ? &waiting->second : running;
    if (text.empty() || (last && *last == text)) return false;

    world_.journal.forget(path);
    if (running && *running == text)
        waiting_.erase(path);
    else
        waiting_[path] = std::move(text);
    return true;
}

Reviser::Trial Reviser::settle(std::set<std::string> readers, const std::set<std::string>& news,
                               const Snapshot& before) {
    std::map<std::string, Diagnostics> refused;
    Trial trial = attempt(waiting_, readers, before);
    while (!trial.problems.empty()) {
        std::set<std::string> culprits = blame(trial);
        if (culprits.empty() && !readers.empty()) {
            report(trial.problems); // The new data is at fault.
            readers.clear();
        } else if (culprits.empty()) {
            for (const auto& [path, text] : trial.edits) culprits.insert(path);
        }
        for (const std::string& path : culprits) trial.edits.erase(path), refused[path] = trial.problems;
        trial = attempt(std::move(trial.edits), readers, before);
    }

    // Of several suspects some may be innocent, so each gets a trial without the others.
    Texts accepted = trial.edits;
    for (auto& [path, problems] : refused) {
        if (refused.size() > 1) {
            Texts edits = accepted;
            edits[path] = waiting_.at(path);
            trial = attempt(std::move(edits), readers, before);
            problems = trial.problems;
            if (problems.empty()) accepted = trial.edits;
        }
        // Whoever has just saved must hear why it had no effect, even if the reason is not new.
        if (news.contains(path) || problems != refusals_[path]) report(problems);
    }
    refusals_ = std::move(refused);
    return trial.problems.empty() ? std::move(trial) : attempt(std::move(accepted), readers, before);
}

void Reviser::report(const Diagnostics& problems) const {
    if (!problems.empty()) world_.journal.forget(problems.front().file);
    for (const Diagnostic& problem : problems) world_.journal.report(problem);
}

Reviser::Trial Reviser::attempt(Texts edits, std::set<std::string> stale, const Snapshot& before) {
    backend_.code = before.code;
    backend_.scripts = before.scripts;
    backend_.drop_probe();
    for (const auto& [path, text] : edits) stale.insert(path);
    Trial trial{.edits = std::move(edits), .stale = before.code.with_dependants(std::move(stale))};
    if (trial.stale.empty()) return trial;
    backend_.code.recompile(trial.stale, trial.edits);

    for (const auto& [path, text] : trial.edits)
        if (!try_file(path, before.code, trial)) return trial;
    for (std::uint32_t index = 0; index < backend_.scripts.size(); ++index)
        if (!try_script(world_.scripts[index], trial)) return trial;
    return trial;
}

bool Reviser::try_file(const std::string& path, const CodeStore& before, Trial& trial) {
    const std::string name = before.module_name(path);
    const Code* old = name.empty() ? before.find_script(path) : before.find_module(name);
    if (!old || old->bytecode.empty()) return true; // There is nothing to lose.

    const Code& code = name.empty() ? backend_.code.script(path) : backend_.code.module(name);
    trial.failed_file = path;
    if (code.bytecode.empty()) return trial.problems = code.problems, false;
    try {
        // No script need require it as it loads.
        if (!name.empty()) backend_.probe().perform(Operation::TryModule, std::array<Value, 1>{name});
    } catch (const ScriptError& failure) {
        trial.problems = {problem_in(code, failure)};
    }
    return trial.problems.empty();
}

bool Reviser::try_script(const Script& old, Trial& trial) {
    // An edit elsewhere may have given state to a module that this script requires.
    CodeStore& code = backend_.code;
    const auto is_stateful = [&](const Code* part) { return code.is_stateful(*part); };
    if (!trial.stale.contains(old.path) &&
        std::ranges::any_of(code.notable_parts(code.script(old.path)), is_stateful) == old.needs_first_lane)
        return true;

    Script script{.path = old.path, .index = old.index};
    backend_.load(script);
    trial.failed_file = old.path;
    if (old.loaded && !script.loaded) {
        std::ranges::copy_if(script.problems, std::back_inserter(trial.problems),
                             [](const Diagnostic& problem) { return problem.severity == Severity::Error; });
    } else if (script.needs_first_lane && lives_off_first_lane(script)) {
        trial.problems = {cannot_move_nodes_of(script)};
    }
    trial.scripts.push_back(std::move(script));
    return trial.problems.empty();
}

bool Reviser::lives_off_first_lane(const Script& script) const {
    for (const Lane& lane : world_.roster.lanes().subspan(1))
        for (InstanceId id = 1; id < lane.instances.extent(); ++id)
            if (lane.instances[id].node && lane.instances[id].script == script.index) return true;
    return false;
}

std::set<std::string> Reviser::blame(const Trial& trial) const {
    for (const std::string& suspect : {trial.problems.front().file, trial.failed_file})
        if (trial.edits.contains(suspect)) return {suspect};

    // Failing that, those that it requires; or those that give state to a module by assigning into it.
    CodeStore& code = backend_.code;
    std::set<std::string> required;
    std::set<std::string> assigning;
    for (const auto& [path, text] : trial.edits) {
        if (code.with_dependants({path}).contains(trial.failed_file)) required.insert(path);
        if (std::ranges::any_of(code.script(path).facts.requirements, &Requirement::assigns_fields))
            assigning.insert(path);
    }
    return required.empty() ? assigning : required;
}

void Reviser::tell_lanes(const Trial& trial, const CodeStore& before, const std::vector<Asset>& data) {
    const CodeStore& code = backend_.code;
    Table modules;
    for (const std::string& path : trial.stale) {
        const std::string name = before.module_name(path);
        const Code* module = code.find_module(name);
        if (!module) continue;
        const bool keeps_state = code.is_stateful(*module);
        const Table locals = keeps_state ? lasting_locals(*before.find_module(name), *module) : Table();
        modules.items.emplace_back(
            Table{.entries{{"path", path}, {"name", name}, {"locals", locals}, {"keeps_state", keeps_state}}});
    }
    Table scripts;
    for (const Script& script : trial.scripts) {
        const Table locals = lasting_locals(*before.find_script(script.path), *code.find_script(script.path));
        scripts.entries.emplace_back(script.index,
                                     Table{.entries{{"path", script.path},
                                                    {"locals", locals},
                                                    {"fates", fates_of(world_.scripts[script.index], script)}}});
    }
    if (modules.items.empty() && scripts.entries.empty() && data.empty()) return;

    const std::array<Value, 3> news{Table{.items{data.begin(), data.end()}}, std::move(modules), std::move(scripts)};
    for (const Lane& lane : world_.roster.lanes())
        if (lane.scripts)
            world_.journal.attempt([&] { backend_.lane(lane.id).perform(Operation::BeginReload, news); },
                                   [] { return LogLine(); });
}

} // namespace tutti::lua
