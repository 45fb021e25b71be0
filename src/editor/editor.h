#pragma once

#include "editor/history.h"
#include "editor/open_scene.h"

#include <set>

namespace tutti {

class FolderWatcher;
class Restructuring;

class Editor final : public Workspace {
public:
    struct SetOptions {
        bool for_all_copies = false;
        std::string gesture; ///< See History::Step.
    };

    Editor(const Simulation::Setup& setup, WorldOptions options);
    ~Editor() override;

    World& editor() override { return *world_; }
    World* playing() override { return play_.get(); }
    void step(double seconds) override;
    void play() override;
    void stop() override;

    void set(Node& node, std::string_view name, const Value& value) override;
    Node& add(Node& parent, std::string_view what, std::string_view name) override;
    void remove(Node& node) override;
    void rename(Node& node, std::string_view name) override;
    void move(Node& node, Node& parent) override;
    void set_scripts(Node& node, const std::vector<std::string>& scripts) override;
    void undo() override { travel(History::Direction::Back); }
    void redo() override { travel(History::Direction::Forward); }

    bool has_unsaved_edits() const override { return scene_->text != saved_; }
    void save(bool overwrite) override;
    std::string save_aside() override;
    void open(std::string_view scene) override;

    void set(const Handhold& hold, const Value& value, const SetOptions& options);
    void reset(const Handhold& hold);
    /// Sets values that were tuned in play, as one edit. It warns of those that no longer fit.
    void keep(const std::vector<Tuning>& tunings);

    /// The world that is playing, or else the editor's.
    Stage stage() const;
    /// It changes whenever the nodes of `stage` are others.
    std::uint64_t stage_number() const { return stage_number_; }
    const std::string& file() const { return scene_->file(); }
    const History& history() const { return history_; }
    /// Whether the file is other than when it was last read or written.
    bool has_changed_on_disk() const;
    /// The same as far as the watcher has told, and only if there are edits that it would cost.
    bool is_in_conflict() const { return is_changed_on_disk_ && has_unsaved_edits(); }

    Defaults defaults;
    Spectator* spectator = nullptr;

private:
    std::unique_ptr<Simulation> make_world(WorldKind kind) const;
    Slot role_of(const Node& node) const;
    void require_editing() const;
    void rebuild();
    /// Runs `change`, and records what it did to the text. If it throws, the text is put back.
    void edit(std::string label, std::string gesture, const std::function<void()>& change);
    void restructure(const std::function<void(Restructuring&)>& change);
    void put(const Handhold& hold, const Value& value);
    /// Gives the world a value that the text has been given.
    void assign(const Handhold& hold, const Value& value);
    void travel(History::Direction direction);
    void swap_values(const std::vector<History::Swap>& swaps, History::Direction direction);

    void poll_files();
    void reload_editor();
    void follow_scene_file();

    Simulation::Setup setup_;
    WorldOptions options_;
    std::unique_ptr<FolderWatcher> watcher_; ///< Null unless it watches the files.
    std::unique_ptr<Simulation> world_, play_;
    std::unique_ptr<OpenScene> scene_;
    Cast play_cast_;
    History history_;
    std::optional<std::vector<History::Swap>> swaps_; ///< Of the edit that is being made.
    SceneText saved_;
    std::string on_disk_;
    std::set<std::string> changed_files_; ///< Those that the editor's world has yet to take in.
    bool is_changed_on_disk_ = false, must_follow_file_ = false;
    std::uint64_t stage_number_ = 0;
};

} // namespace tutti
