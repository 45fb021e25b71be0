#pragma once

#include "frame/builder.h"
#include "frame/migration.h"
#include "scene/blueprints.h"

namespace tutti {

/// Swaps changed files into a world, between two frames. The language decides which scripts have a new version that
/// loads; this brings their nodes up to date.
class Reloader {
public:
    struct Parts {
        const Tree& tree;
        Assets& assets;
        Roster& roster;
        Journal& journal;
        ScriptLanguage& language;
        ScriptLibrary& scripts;
        Blueprints& blueprints;
        const Batcher& batcher;
        Schedule& schedule;
        WaveRunner& runner;
        Builder& builder;
    };
    explicit Reloader(const Parts& parts) : parts_(parts) {}

    void reload(const std::vector<std::string>& paths);

private:
    using Migrations = std::map<std::uint32_t, Migration>; ///< By script.

    FileChanges read(const std::vector<std::string>& paths);
    Instance& instance_of(ScriptOnNode script) const;
    /// In tree order, the global nodes first.
    std::vector<ScriptOnNode> find_instances(const Migrations& migrations) const;
    /// Needs the old schemas to be still in place.
    void migrate_values(std::span<const ScriptOnNode> scripts, const Migrations& migrations);
    /// Runs the scripts' files, and arranges their nodes' calls anew.
    void run_files(std::span<const ScriptOnNode> scripts, Calls::Kind kind);
    /// Calls these scripts and no others. Only `onReload` goes to the nodes' C++ too.
    void call(std::span<const ScriptOnNode> scripts, Phase phase);

    Parts parts_;
    std::map<std::pair<NodeId, InstanceId>, Shelf> shelves_;
};

} // namespace tutti
