#pragma once

#include "editor/baseline.h"
#include "editor/stage.h"

namespace tutti {

/// A scene's text, and the nodes that an editor's world has built from it. The text is the truth: an edit changes it,
/// and then the one value in the world, or else has the scene built anew.
class OpenScene {
public:
    /// Builds the scene, as the world's first or in place of one that stays if this throws LoadError.
    OpenScene(Simulation& world, std::string file, std::string_view text);

    const std::string& file() const { return file_; }
    Stage stage() const { return {world_, cast_, outline_.get()}; }

    /// Builds the nodes from the text, and gives them what scripts had changed. The old stay if this throws.
    void rebuild();
    /// An outline of the text as it is now, to try changes on. Throws LoadError.
    std::unique_ptr<Outline> read_outline();
    /// Gives a node a value that the text now gives it too.
    void assign(const Handhold& hold, const Value& value);
    /// A property's value, unless a script has changed it or no file could hold it.
    std::optional<Tuning> undrifted(const Handhold& hold) const;
    /// With the values that scripts and the host have changed written in.
    std::string full_text() const;

    /// Takes in scripts, data and prefabs that have changed on disk. Returns whether that rebuilt the scene.
    bool reload(const std::vector<std::string>& paths);

    SceneText text;

private:
    /// Has the world read the text as it is now in place of the file.
    void hand_over_text();
    void adopt(const std::vector<NodeId>& nodes);
    void follow_schemas();
    /// Calls `visit(hold, value)` for each such value, and warns of those for which it throws Error.
    template <class Visit>
    void for_each_drift(const Visit& visit) const;

    Simulation& world_;
    std::string file_;
    TicketOffice tickets_;
    std::unique_ptr<Outline> outline_;
    Cast cast_;
    Baseline baseline_;
    bool is_behind_prefabs_ = false; ///< One has changed, but the scene would not load with it.
};

} // namespace tutti
