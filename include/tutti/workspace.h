#pragma once

#include <tutti/world.h>

namespace tutti {

/// A sound request that cannot be met as things stand, such as a save over a file that has changed on disk.
class Refusal : public Error {
public:
    using Error::Error;
};

/// A scene that is open for editing, made by `Runtime::edit`. One thread at a time may use it, between frames.
///
/// A function that throws has changed nothing. Those that change the tree, `undo`, `redo` and `open` build the
/// editor's scene anew, and so may `step` if it watches the files; every `Node` and `NodeId` of it is then void.
class Workspace {
public:
    virtual ~Workspace() = default;

    virtual World& editor() = 0;
    /// Null unless it is playing.
    virtual World* playing() = 0;
    /// Runs a frame of the world that is playing, or else of the editor's.
    virtual void step(double seconds) = 0;
    /// Starts a copy of the editor's world, with its unsaved edits. Throws LoadError.
    virtual void play() = 0;
    virtual void stop() = 0;

    // These edit the editor's nodes, and can be undone. What scripts or `Node::set` do to the values of the scene's
    // nodes is played and saved as well, but is no edit. Nodes that `Node::create` makes are not part of the scene.

    /// A field, a variable or `enabled`.
    virtual void set(Node& node, std::string_view name, const Value& value) = 0;
    /// A last child of a type or a prefab. Without a name it gets a free one.
    virtual Node& add(Node& parent, std::string_view what, std::string_view name) = 0;
    virtual void remove(Node& node) = 0;
    virtual void rename(Node& node, std::string_view name) = 0;
    virtual void move(Node& node, Node& parent) = 0;
    virtual void set_scripts(Node& node, const std::vector<std::string>& scripts) = 0;
    virtual void undo() = 0;
    virtual void redo() = 0;

    virtual bool has_unsaved_edits() const = 0;
    /// Calls `save` on the nodes, and rewrites the lines of the file whose values have changed. Throws Refusal if the
    /// file has changed on disk, unless it is to `overwrite` it.
    virtual void save(bool overwrite) = 0;
    /// Writes the scene with its edits to a new file under `.toast/unsaved` instead, and returns its path.
    virtual std::string save_aside() = 0;
    /// Drops the edits, and opens a scene or prefab. Throws LoadError.
    virtual void open(std::string_view scene) = 0;
};

} // namespace tutti
