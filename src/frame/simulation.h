#pragma once

#include "frame/builder.h"
#include "frame/clock.h"
#include "frame/commands.h"
#include "frame/dependencies.h"
#include "frame/lifecycle.h"
#include "scene/blueprints.h"

namespace tutti {

using LanguageFactory = std::function<std::unique_ptr<ScriptLanguage>(Simulation&)>;

/// A world: it owns the parts, and says in which order they act. `Node` and the script languages use the parts
/// through it.
class Simulation final : public World {
public:
    struct Setup {
        const Project& project;
        Pool& pool;
        std::chrono::nanoseconds smallest_shared_wave;
        LanguageFactory make_language;
    };

    Simulation(const Setup& setup, const WorldOptions& options);
    ~Simulation() override;

    /// Builds and starts the global nodes and a scene. Throws LoadError.
    void load(const std::string& scene);
    /// Logs every problem in the project's files. The world must be empty, and stays so.
    void check();

    void step(double seconds) override;
    void shutdown() override;
    Node* root() const override { return tree[tree.world_root].object; }
    Node* resolve(NodeId id) const override { return tree.contains(id) ? tree[id.slot].object : nullptr; }
    Asset load_asset(std::string_view path) override;
    std::uint64_t frame() const override { return static_cast<std::uint64_t>(roster.state().time.frame); }
    double delta() const override { return roster.state().time.delta; }
    std::optional<int> quit_code() const override { return quit_code_; }
    WorldStats stats() const override;

    /// Throws Error if what is running has promised to be local.
    void require_alone(std::string_view action) const;
    Slot create(Slot parent, std::string_view what, const Table& values);
    void queue(LaneId lane, const command::Any& command) { commands_.push(lane, command); }
    /// Hands the log to its sink, unless a frame is running, which does so itself.
    void flush_if_idle();
    void adopt(Node& node) { node.simulation_ = this; }

    const Project& project;
    const std::uint64_t seed;
    Tree tree;
    Assets assets;
    Roster roster;
    Journal journal;
    const std::unique_ptr<ScriptLanguage> language;
    ScriptLibrary scripts;

private:
    Batcher batcher_;
    Schedule schedule_;
    Dependencies dependencies_;
    Learner learner_;
    Placement placement_;

public:
    Arbiter arbiter;
    WaveRunner runner;
    Lifecycle lifecycle;
    /// Set while a script is in a `local()` function outside a round.
    bool in_local_call = false;

private:
    const Blueprint& blueprint_named_in_settings(const std::string& path, int line);
    std::vector<Builder::Draft> construct_globals();
    void run_phase(Phase phase);
    void settle();
    void remove(std::vector<NodeId>& tops);
    void erase(std::span<const NodeId> nodes);

    Blueprints blueprints_;
    Builder builder_;
    Clock clock_;
    LaneQueue<command::Any> commands_;
    std::vector<command::Any> due_commands_;
    std::vector<NodeId> removals_;
    std::optional<int> quit_code_;
    bool is_busy_ = false;
    double serial_seconds_ = 0;
    WorldStats closed_lanes_;
};

} // namespace tutti
