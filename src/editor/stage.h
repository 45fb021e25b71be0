#pragma once

#include "editor/cast.h"
#include "editor/properties.h"

#include <tutti/workspace.h>

namespace tutti {

/// A value for one of a scene's nodes, in a form that holds in any world that plays the scene.
struct Tuning {
    Ticket node = 0;
    Property property;
    Value value; ///< A node in it has been turned into its ticket, or into its query if it is a global one.
};

/// A world as a tool sees it: with the file that its scene came from, if that is open for editing.
struct Stage {
    Simulation& world;
    const Cast& cast;
    const Outline* outline = nullptr;

    Slot role_of(Slot node) const { return cast.role_of(world.tree.id(node)); }
    Ticket ticket_of(Slot node) const { return cast.ticket_of(world.tree.id(node)); }
    Layer own_layer(Slot node) const { return outline->origin(require_role(node)).own_layer(); }
    /// 0 if the node is gone.
    Slot node_of(Ticket ticket) const;

    /// Why the file can say nothing about a node; empty if it can.
    std::string why_foreign(Slot node) const;
    /// Its role. Throws Refusal if there is a reason why not.
    Slot require_role(Slot node) const;
    /// Why the file cannot hold a property of one of its nodes; empty if it can.
    std::string why_unsaved(const Handhold& hold) const;
    /// Throws Refusal if there is a reason of either kind.
    void require_saved(const Handhold& hold) const;

    /// What a property would be without a setting of the node's own.
    Value inherited(const Handhold& hold, Defaults& defaults) const;
    /// The last value that a prefab or the file gives a property, up to that layer.
    std::optional<Value> stated(const Handhold& hold, Layer last) const;

    // These throw Refusal unless the file can hold that value.
    /// The value as a file gives it.
    Value written(const Handhold& hold, const Value& value) const;
    Tuning tuning_of(const Handhold& hold, const Value& value) const;
    /// Throws Error if the node or property is gone. A node in the value that is gone is left unset.
    std::pair<Handhold, Value> resolve(const Tuning& tuning) const;

    // These change a text that the outline was read from.
    void write_setting(SceneText& text, const Handhold& hold, Layer layer, const Value& written) const;
    void erase_setting(SceneText& text, const Handhold& hold, Layer layer) const;
    bool has_setting(const SceneText& text, const Handhold& hold, Layer layer) const;

private:
    /// The keys that a property is set by; first the ones to write.
    std::vector<Keys> spellings_of(const Handhold& hold, Layer layer) const;
    Value find_global(const Value& query) const;
};

} // namespace tutti
