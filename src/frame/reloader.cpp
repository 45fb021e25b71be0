#include "frame/reloader.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

/// The nodes on which one variable's tuned value was shelved.
struct Loss {
    Slot first_node = 0;
    Value first_value;
    std::size_t nodes = 0;
};

std::string describe(const std::string& variable, const Loss& loss, const Tree& tree) {
    const std::string others = loss.nodes > 1 ? fmt::format(", and tuned on {} more", loss.nodes - 1) : "";
    return fmt::format("\"{}\" is gone or has another type, but was {} on {}{}; the value returns with the variable, "
                       "or goes to one that is marked ---@formerly {}",
                       variable, to_string(loss.first_value), tree.path(loss.first_node), others, variable);
}

} // namespace

void Reloader::reload(const std::vector<std::string>& paths) {
    const FileChanges changes = read(paths);
    std::vector<Script> revised = parts_.language.revise(changes);
    Migrations migrations;
    for (const Script& script : revised)
        migrations.try_emplace(script.index, parts_.scripts[script.index].schema.variables, script.schema.variables);

    std::vector<ScriptOnNode> running;
    std::vector<ScriptOnNode> starting; // Their files have never run to the end.
    for (const ScriptOnNode script : find_instances(migrations))
        (instance_of(script).attached ? running : starting).push_back(script);
    migrate_values(running, migrations);
    for (Script& script : revised) parts_.scripts.replace(std::move(script));

    // A file that no script knows of may be one that a scene has been missing.
    const auto is_source = [](const std::string& file) { return file.ends_with(".lua") || file.ends_with(".toml"); };
    if (!migrations.empty() || std::ranges::any_of(changes.files, is_source)) {
        parts_.blueprints.forget();
        std::ranges::copy(parts_.builder.add_lost_scripts(parts_.blueprints), std::back_inserter(starting));
    }

    run_files(running, Calls::Kind::Reload);
    run_files(starting, Calls::Kind::Attach);
    for (const Phase stage : {Phase::Load, Phase::Init, Phase::Begin, Phase::OnEnable}) call(starting, stage);
    call(running, Phase::OnReload);
}

FileChanges Reloader::read(const std::vector<std::string>& paths) {
    std::set<std::string> files;
    for (const std::string& path : paths) files.insert(ProjectFiles::normalize(path));

    FileChanges changes{.files{files.begin(), files.end()}};
    for (const std::string& file : files) {
        const Asset asset = parts_.assets.find_data(file);
        if (!asset) continue;
        parts_.journal.attempt_file(file, [&] {
            if (!parts_.assets.reload_data(file)) return parts_.journal.forget(file);
            changes.data.push_back(asset);
            parts_.journal.note_reloaded(file);
        });
    }
    return changes;
}

Instance& Reloader::instance_of(ScriptOnNode script) const {
    return parts_.roster.lane_of(script.node).instances[script.instance];
}

std::vector<ScriptOnNode> Reloader::find_instances(const Migrations& migrations) const {
    std::vector<ScriptOnNode> found;
    if (migrations.empty()) return found;
    const Tree& tree = parts_.tree;
    for (const Slot root : {tree.global_root, tree.world_root})
        for (Slot slot = root; slot; slot = tree.next_below(root, slot))
            parts_.roster.for_each_script(slot, [&](InstanceId id) {
                if (migrations.contains(instance_of({slot, id}).script)) found.push_back({slot, id});
            });
    return found;
}

void Reloader::migrate_values(std::span<const ScriptOnNode> scripts, const Migrations& migrations) {
    std::map<std::pair<std::uint32_t, std::string>, Loss> losses;
    for (const auto [slot, id] : scripts) {
        Lane& lane = parts_.roster.lane_of(slot);
        const std::uint32_t script = lane.instances[id].script;
        const Migration& migration = migrations.at(script);
        const std::pair owner(parts_.tree.id(slot), id);
        Migration::Outcome outcome;
        if (migration.displaces_values() || shelves_.contains(owner)) {
            Shelf& shelf = shelves_[owner];
            outcome = migration.apply(lane.scripts->variables(id), shelf);
            for (const ShelvedValue& shelved : std::span(shelf).last(outcome.shelved))
                ++losses.try_emplace({script, shelved.path}, Loss{slot, shelved.value}).first->second.nodes;
        }
        lane.give_initial_values(id, std::move(outcome.assignments));
    }
    std::erase_if(shelves_,
                  [&](const auto& place) { return place.second.empty() || !parts_.tree.contains(place.first.first); });

    for (const auto& [variable, loss] : losses)
        parts_.journal.report(
            {parts_.scripts[variable.first].path, 0, describe(variable.second, loss, parts_.tree), Severity::Warning});
}

void Reloader::run_files(std::span<const ScriptOnNode> scripts, Calls::Kind kind) {
    if (scripts.empty()) return;
    Wave wave;
    std::vector<PhaseMask> old_phases;
    old_phases.reserve(scripts.size());
    for (const auto [slot, id] : scripts) {
        old_phases.push_back(instance_of({slot, id}).phases);
        const Script& script = parts_.scripts[instance_of({slot, id}).script];
        const LaneId lane = parts_.roster[slot].lane;
        parts_.scripts.check_against(script, *parts_.tree[slot].type);
        if (parts_.roster.heed(slot, script)) parts_.schedule.revisit(slot);
        const Batch::Key key{.job = lane, .code = script.index, .lane = lane};
        wave.batch_like({.key = key, .kind = kind, .script = &script, .entries{}}).append(id);
    }
    parts_.runner.run(wave);

    // Seating a node anew changes the order of calls, which an edit that changes nothing else should not.
    for (std::size_t index = 0; index < scripts.size(); ++index) {
        if (instance_of(scripts[index]).phases == old_phases[index]) continue;
        parts_.roster.gather_phases(scripts[index].node);
        parts_.schedule.revisit(scripts[index].node);
    }
}

void Reloader::call(std::span<const ScriptOnNode> scripts, Phase phase) {
    Slot previous = 0;
    for (const ScriptOnNode script : scripts) {
        const bool calls_native = std::exchange(previous, script.node) != script.node && phase == Phase::OnReload;
        if (phase == Phase::OnEnable && !parts_.roster[script.node].announced) continue;
        parts_.batcher.for_each_call(script.node, phase, [&](const Batch& pattern, std::uint32_t entry) {
            if (pattern.script ? entry == script.instance : calls_native) parts_.runner.run_one(pattern, entry);
        });
    }
}

} // namespace tutti
