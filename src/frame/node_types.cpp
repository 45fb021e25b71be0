#include "frame/node_types.h"

#include "frame/simulation.h"

#include <tutti/asset.h>

#include <fmt/format.h>

namespace tutti {
namespace {

const Node& other(const Node& self, NodeId id) {
    if (const Node* node = self.world().resolve(id)) return *node;
    if (!id) throw Error("expected a node, got nil");
    const std::string_view name = static_cast<const Simulation&>(self.world()).tree.last_name(id);
    throw Error(fmt::format("{} no longer exists", name.empty() ? "the other node" : name));
}

/// A method whose only parameter is another node.
template <auto Method>
void with_other(const Node& self, NodeId id) {
    (self.*Method)(other(self, id));
}

void set_parent(const Node& self, NodeId parent, std::optional<bool> keep_world) {
    self.set_parent(other(self, parent), keep_world.value_or(true));
}

void connect(const Node& self, std::string signal, NodeId listener, std::string method) {
    self.connect(std::move(signal), other(self, listener), std::move(method));
}

void disconnect(const Node& self, std::string signal, NodeId listener, const std::optional<std::string>& method) {
    self.disconnect(std::move(signal), other(self, listener), method.value_or(""));
}

/// For the methods that take or give what only a script language has. Each language binds its own.
void for_scripts(const Node&, std::span<const Value>) { throw Error("only a script can call this method"); }

Node* create(Node& parent, const Value& what, const std::optional<Table>& values) {
    if (what.kind() != Kind::String && what.kind() != Kind::Asset)
        throw Error(fmt::format("create takes a type's name or a prefab, not {}", name_of(what.kind())));
    const std::string& name = what.kind() == Kind::Asset ? what.as<Asset>()->path : what.as<std::string>();
    return values ? &parent.create(name, *values) : &parent.create(name);
}

bool enabled(Node& node, std::optional<bool> wanted) {
    if (wanted) node.set_enabled(*wanted);
    return node.enabled();
}

void register_node(Registry& types) {
    // clang-format off
    types.node<Node>("Node").describe("A named place in the tree, which scripts are attached to.")
        .method("name", &Node::name).reach(Reach::Tree)
        .method("uid", &Node::uid).reach(Reach::Tree)
            .describe("An integer that no other node of this world has had or will have.")
        .method("exists", [](const Node&) { return true; }).reach(Reach::Tree)
            .describe("False once the node is gone. Nothing else works on it from then on.")
        .method("enabled", &enabled).reach(Reach::Structure)
            .describe("Reads or sets the node's own switch. A disabled node and all below it get no per-frame calls.")
        .method("parent", &Node::parent).reach(Reach::Tree)
        .method("children", &Node::children).reach(Reach::Tree)
        .method("find", &Node::find).reach(Reach::Tree)
            .describe("The first match of a query, or nil. Does not look inside other prefab instances.")
        .method("search", &Node::search).reach(Reach::Tree)
            .describe("Every match of a query, in tree order.")
        .method("create", &create).reach(Reach::Structure)
            .describe("Makes and starts a child of a type or a prefab. The table sets its name, fields and variables.")
        .method("remove", &Node::remove).local()
            .describe("Destroys the node and all below it when the phase ends. True for the first caller only.")
        .method("call", &Node::call).reach(Reach::Structure)
            .describe("Calls the C++ methods and script functions of that name, and returns the last result.")
        .method("post", &Node::post).reach(Reach::Tree)
            .describe("Like call, but when the wave ends, and with no result.")
        .method("setParent", &set_parent).reach(Reach::Tree)
            .describe("Moves the node when the phase ends, by default keeping its place in the world.")
        .method("tag", [](Node& self, std::string_view tag, std::optional<bool> on) {
            self.tag(tag, on.value_or(true));
        }).reach(Reach::Structure)
        .method("hasTag", &Node::has_tag).reach(Reach::Tree)
        .method("addDependsOn", &with_other<&Node::add_depends_on>).reach(Reach::Tree)
            .describe("In each phase, this node runs after the other.")
        .method("removeDependsOn", &with_other<&Node::remove_depends_on>).reach(Reach::Tree)
        .method("interactsWith", &with_other<&Node::interacts_with>).reach(Reach::Tree)
            .describe("Puts both nodes in one job for good, so that neither waits to reach the other.")
        .method("connect", &connect).reach(Reach::Tree)
            .describe("Has a listener's method called whenever this node emits the signal.")
        .method("disconnect", &disconnect).reach(Reach::Tree)
        .method("emit", &Node::emit).reach(Reach::Tree)
        .method("listen", &Node::listen).reach(Reach::Tree)
            .describe("Has a method called with the payload of each event of that name.")
        .method("start", &for_scripts).describe("Runs a function as a task, which may wait.")
        .method("after", &for_scripts).describe("Calls a function once, after some seconds of game time.")
        .method("every", &for_scripts).describe("Calls a function at a fixed interval of game time.");
    // clang-format on
}

void register_node3d(Registry& types) {
    // clang-format off
    types.node<Node3D>("Node3D").describe("A node with a place in space. Z is up and Y is forward.")
        .field("position", &Node3D::position, &Node3D::set_position)
        .field("rotation", &Node3D::rotation, &Node3D::set_rotation)
        .field("scale", &Node3D::scale, &Node3D::set_scale)
        .property("world_position", &Node3D::world_position, &Node3D::set_world_position)
            .reach(Reach::Ancestors).transient()
        .property("world_rotation", &Node3D::world_rotation, &Node3D::set_world_rotation)
            .reach(Reach::Ancestors).transient()
        .property("world_scale", &Node3D::world_scale, &Node3D::set_world_scale)
            .reach(Reach::Ancestors).transient()
        .method("lookAt", &Node3D::look_at).reach(Reach::Ancestors)
            .describe("Turns to face a point in the world, staying upright.")
        .method("forward", &Node3D::forward).reach(Reach::Ancestors)
            .describe("The direction that the node faces, in the world.")
        .method("snapshot", &for_scripts).describe("The transform as the frame began. Reading it never waits.");
    // clang-format on
}

} // namespace

void register_node_types(Registry& types) {
    register_node(types);
    register_node3d(types);
}

} // namespace tutti
