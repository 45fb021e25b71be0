#pragma once

#include <tutti/diagnostic.h>
#include <tutti/transform.h>
#include <tutti/type_info.h>

namespace tutti {

class Simulation;
class World;

using Handler = std::function<void(std::span<const Value> arguments)>;

/// The base of every node type. The world owns its nodes: a pointer holds until the phase in which the node is
/// removed ends, so keep a NodeId for longer. None of these functions works in a constructor or destructor.
///
/// Between frames, and in functions that are not `local()`, all of it may be used on any node. A `local()` function
/// may read any node's identity and place, and use the rest on its own node, but for those marked "alone".
class Node {
public:
    Node() = default;
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;

    // Identity and place.
    NodeId id() const { return id_; }
    World& world() const;
    const TypeInfo& type() const;
    const std::string& name() const;
    std::string path() const; ///< "level/camp/guard"
    std::uint64_t uid() const;
    bool enabled() const;
    bool has_tag(std::string_view tag) const;
    Node* parent() const;
    std::vector<Node*> children() const;
    /// The node after this one in a depth-first walk of all below `top`; null at the end.
    Node* next_below(const Node& top) const;
    /// Fixed for life, and below `ProjectSettings::lanes`. The nodes of one lane never run at the same time.
    std::size_t lane() const;
    /// False if nothing was connected to any of its signals when the last wave ended.
    bool has_listeners() const;
    /// The first match, or null. Does not look inside other prefab instances. Throws Error for a malformed query.
    Node* find(std::string_view query) const;
    /// Every match, in tree order.
    std::vector<Node*> search(std::string_view query) const;

    /// This node as a registered type, or null if it is not one.
    template <class T>
    T* as() {
        return is(typeid(T)) ? static_cast<T*>(this) : nullptr;
    }

    /// Alone. A reflected field, or a variable of one of its scripts ("combat/damage"). Throws Error if it has none.
    Value get(std::string_view name);
    void set(std::string_view name, const Value& value);
    /// Alone. The reflected method of that name at each level, then each script's function. Gives the last result.
    Value call(std::string_view name, std::span<const Value> arguments = {});

    /// Alone. A disabled node and all below it get no per-frame calls.
    void set_enabled(bool enabled);
    /// Alone. Makes and starts a child of a type ("Node3D") or a prefab; `values` sets `name`, fields and variables.
    Node& create(std::string_view what, const Table& values = {});
    /// Destroys this node and all below it when the phase ends. True for the first caller.
    bool remove();
    /// Alone. Lists and searches by tag see the change from the next frame on.
    void tag(std::string_view tag, bool on = true);

    // These only queue something, so they may be used on any node from anywhere.

    /// Moves this node when the phase ends. Throws Error if `parent` is at or below it.
    void set_parent(const Node& parent, bool keep_world = true) const;
    /// From the next phase on, this node runs after `other`.
    void add_depends_on(const Node& other) const;
    void remove_depends_on(const Node& other) const;
    /// From the next phase on, the two run in one job, so that neither waits to reach the other.
    void interacts_with(const Node& other) const;

    /// `call`, when the wave ends.
    void post(std::string name, std::span<const Value> arguments = {}) const;
    /// When the wave ends, calls all who are connected to this node's signal. A connection ends with either node.
    void emit(std::string signal, std::span<const Value> arguments = {}) const;
    void connect(std::string signal, const Node& listener, std::string method) const;
    /// The handler has the world to itself.
    void connect(std::string signal, const Node& listener, Handler handler) const;
    /// An empty `method` stands for all of the listener's connections to the signal.
    void disconnect(std::string signal, const Node& listener, std::string method = {}) const;
    /// Has `method` called with the payload of each event of that name.
    void listen(std::string event, std::string method) const;

    void log(Severity severity, std::string text) const;

private:
    friend class Builder;
    friend class Tree;
    bool is(const std::type_info& type) const;

    NodeId id_; // First: scripts find a node's slot at its address.
    Simulation* simulation_ = nullptr;
};

/// A node with a place in space, relative to the nearest Node3D above it. Z is up and Y is forward.
class Node3D : public Node {
public:
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    Vec3 scale{1};

    Transform transform() const { return {position, rotation, scale}; }
    /// Unlike assigning the members, this and the other setters tell the modules if the node is watched. One of them
    /// may refuse, by throwing Error.
    void set_transform(const Transform& to);
    void set_position(Vec3 point) { set_transform({point, rotation, scale}); }
    void set_rotation(Quat turn) { set_transform({position, turn, scale}); }
    void set_scale(Vec3 size) { set_transform({position, rotation, size}); }
    /// Alone. From now on, each change to its transform goes to `Module::moving` first.
    void watch();

    // These read the nodes above, so they are not for `local()` functions.
    /// The world transform of the nearest Node3D above.
    Transform parent_transform() const;
    Vec3 world_position() const;
    Quat world_rotation() const;
    Vec3 world_scale() const;
    void set_world_position(Vec3 point);
    void set_world_rotation(Quat turn);
    void set_world_scale(Vec3 size);
    Vec3 forward() const;
    /// Turns to face a point in the world, staying upright.
    void look_at(Vec3 point);
};

} // namespace tutti
