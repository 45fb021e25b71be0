#include "frame/node_types.h"

#include <tutti/asset.h>
#include <tutti/world.h>

#include <fmt/format.h>

namespace tutti {
namespace {

const Node& other(const Node& self, NodeId id) {
    if (const Node* node = self.world().resolve(id)) return *node;
    throw Error(id ? "the other node no longer exists" : "expected a node, got nil");
}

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
        .method("addDependsOn", [](Node& self, NodeId id) { self.add_depends_on(other(self, id)); }).local()
            .describe("In each phase, this node runs after the other.")
        .method("removeDependsOn", [](Node& self, NodeId id) { self.remove_depends_on(other(self, id)); }).local();
    // clang-format on
}

void register_node3d(Registry& types) {
    // clang-format off
    types.node<Node3D>("Node3D").describe("A node with a place in space. Z is up and Y is forward.")
        .field("position", &Node3D::position)
        .field("rotation", &Node3D::rotation)
        .field("scale", &Node3D::scale)
        .property("world_position", &Node3D::world_position, &Node3D::set_world_position)
            .reach(Reach::Ancestors).transient()
        .property("world_rotation", &Node3D::world_rotation, &Node3D::set_world_rotation)
            .reach(Reach::Ancestors).transient()
        .property("world_scale", &Node3D::world_scale, &Node3D::set_world_scale)
            .reach(Reach::Ancestors).transient()
        .method("lookAt", &Node3D::look_at).reach(Reach::Ancestors)
            .describe("Turns to face a point in the world, staying upright.")
        .method("forward", &Node3D::forward).reach(Reach::Ancestors)
            .describe("The direction that the node faces, in the world.");
    // clang-format on
}

} // namespace

void register_node_types(Registry& types) {
    register_node(types);
    register_node3d(types);
}

} // namespace tutti
