#pragma once

#include "editor/outline.h"
#include "editor/scene_text.h"

namespace tutti {

/// One change to the shape of a scene's tree. It is tried on the outline, which it spoils, to learn which `parent`s and
/// references in the text have to follow. Its functions throw Error, and may leave the text half changed.
class Restructuring {
public:
    Restructuring(SceneText& text, Outline& outline);

    /// Returns the new node's table.
    std::size_t add(Slot parent, std::string_view what, std::string name);
    void remove(Slot node);
    void rename(Slot node, const std::string& name);
    void move(Slot node, Slot parent);
    void set_scripts(Slot node, const std::vector<std::string>& scripts);

private:
    /// A reference that this file gives, and what it found before the change.
    struct Link {
        Slot owner = 0;
        const Outline::Statement* statement = nullptr;
        std::vector<Slot> targets;
    };

    void require_own(Slot node, std::string_view done) const;
    bool has_child(Slot parent, std::string_view name) const;
    void require_free_name(Slot parent, std::string_view name) const;
    void set_own(Slot node, const std::string& key, const Value& value);
    void set_parent(std::size_t table, const Keys& keys, Slot parent);
    void follow_with_children(Slot top);
    void follow_with_references();
    Value queries_for(const Link& link) const;
    bool is_gone(Slot node) const { return node && !tree_[node].type; }
    std::vector<std::size_t> order_after_move(Slot node, Slot parent) const;

    SceneText& text_;
    Outline& outline_;
    Tree& tree_;
    std::vector<Link> links_;
};

} // namespace tutti
