#pragma once

#include "frame/scenes.h"
#include "scene/saves.h"

namespace tutti {

class FolderWatcher;
class Reloader;

using LanguageFactory = std::function<std::unique_ptr<ScriptLanguage>(Simulation&)>;

/// A tool that looks on between frames.
class Spectator {
public:
    /// Returns whether the frame is to run.
    virtual bool before_frame() = 0;
    virtual void after_frame() = 0;

protected:
    ~Spectator() = default;
};

/// A world. It owns the parts, each of which knows only those declared before it, and says in which order they act
/// in a frame. `Node` and the script languages reach the parts through it.
class Simulation final : public World {
public:
    struct Setup {
        const Project& project;
        std::filesystem::path folder;
        Pool& pool;
        std::chrono::nanoseconds smallest_shared_wave;
        LanguageFactory make_language;
    };

    Simulation(const Setup& setup, const WorldOptions& options);
    ~Simulation() override;

    // These throw LoadError, and return the scene's nodes in the order of its blueprint.
    std::vector<NodeId> load(const std::string& scene);
    /// Not during a frame. The old scene stays if the new one is wrong.
    std::vector<NodeId> replace_scene(const std::string& scene);
    /// Calls `save` throughout the scene. Not during a frame.
    void announce_save();
    /// Does what has been queued since the last frame, without waiting for the next.
    void settle();

    void step(double seconds) override;
    void shutdown() override;
    void change_scene(std::string_view scene, Table values) override;
    void reload(const std::vector<std::string>& paths) override;
    Node* root() const override { return tree[tree.world_root].object; }
    Node* resolve(NodeId id) const override { return tree.contains(id) ? tree[id.slot].object : nullptr; }
    std::vector<Node*> tagged(std::string_view tag) const override;
    Asset load_asset(std::string_view path) override;
    void send(const std::string& event, const Table& payload) override;
    void listen(const std::string& event, std::function<void(const Table&)> listener) override;
    Module& module_of(const TypeInfo& type) override { return modules.of(type); }
    WorldKind kind() const override { return kind_; }
    const Registry& types() const override { return project.types; }
    std::uint64_t frame() const override { return static_cast<std::uint64_t>(roster.state().time.frame); }
    double delta() const override { return roster.state().time.delta; }
    std::optional<int> quit_code() const override { return changes.quit_code(); }
    WorldStats stats() const override;

    /// Throws Error if what is running has promised to be local.
    void require_alone(std::string_view action) const;
    /// Throws Error during a frame.
    void require_idle(std::string_view action) const;
    /// Hands the log to its sink, unless a frame is running, which does so itself.
    void flush_if_idle();

    const Setup setup;
    const Project& project;
    const std::uint64_t seed;
    Tree tree;
    Assets assets;
    Saves saves;
    Roster roster;
    Journal journal;
    Clock clock;
    Tags tags;
    Poses poses;
    const std::unique_ptr<ScriptLanguage> language;
    ScriptLibrary scripts;
    Blueprints blueprints;
    Batcher batcher;
    Schedule schedule;
    Dependencies dependencies;
    Learner learner;
    Arbiter arbiter;
    WaveRunner runner;
    Alarms alarms;
    Mail mail;
    Lifecycle lifecycle;
    Placement placement;
    Builder builder;
    Modules modules;
    Changes changes;
    Scenes scenes;

    /// Set while a script is in a `local()` function outside a round.
    bool in_local_call = false;
    Spectator* spectator = nullptr;

private:
    Builder::Outside outside() const;
    void reload_changed_files();
    void run_frame(double seconds);
    void run_game_phases();
    void run_fixed_steps();
    void run_phase(Phase phase);
    void write_saves();

    const WorldKind kind_;
    const std::unique_ptr<Reloader> reloader_;
    const std::unique_ptr<FolderWatcher> watcher_; ///< Null unless the world watches its files.
    bool is_busy_ = false;
    double serial_seconds_ = 0;
    WorldStats closed_lanes_;
};

} // namespace tutti
