#pragma once

#include <tutti/diagnostic.h>
#include <tutti/type_info.h>

namespace tutti {

class Simulation;
class World;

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
    Node* parent() const;
    std::vector<Node*> children() const;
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
    /// From the next phase on, this node runs after `other`.
    void add_depends_on(const Node& other);
    void remove_depends_on(const Node& other);

    void log(Severity severity, std::string text) const;

private:
    friend class Simulation;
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

    // These read the nodes above, so they are not for `local()` functions.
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
