#pragma once

#include "core/hash.h"
#include "core/slots.h"
#include "reflect/members.h"
#include "scene/node_memory.h"

#include <tutti/node.h>

namespace tutti {

/// A live node's index in the tree; 0 for none. Only a NodeId may be kept past the node's life.
using Slot = std::uint32_t;

/// The nodes that share a name.
struct Namesakes {
    Slot first = 0;
    std::uint32_t count = 0;
};

struct NodeRecord {
    Node* object = nullptr;
    const TypeInfo* type = nullptr;
    TextMap<Namesakes>::value_type* name = nullptr;
    std::uint64_t uid = 0;
    std::uint64_t sibling_order = 0; ///< Rises from a first child to a last.
    Slot parent = 0, first_child = 0, last_child = 0, previous = 0, next = 0;
    Slot previous_namesake = 0, next_namesake = 0;
    bool enabled = true;
    bool is_instance = false; ///< The root of a scene or of a prefab instance.
    bool is_spatial = false;  ///< A Node3D.
};

/// Owns the nodes of one world. Any thread may read it; it changes only while nothing else runs.
class Tree final : public NodeTypes {
public:
    explicit Tree(const TypeInfo& spatial_type) : spatial_type_(spatial_type) {}
    ~Tree();

    /// Makes room for a last child of `parent`, or for a root. The object is made by `construct`.
    Slot add(const TypeInfo& type, std::string_view name, Slot parent);
    /// May run for many nodes at once. If the constructor throws, the node can still be erased.
    Node& construct(Slot slot);
    /// Destroys a node that has no children.
    void erase(Slot slot);
    void move(Slot slot, Slot new_parent);
    void rename(Slot slot, std::string_view name);
    void reserve(std::size_t more);
    /// Notes a change to a node's record.
    void touch(Slot slot) {
        ++revision_;
        if (touched) touched->push_back(id(slot));
    }
    /// How many changes there have been.
    std::uint64_t revision() const { return revision_; }

    NodeRecord& operator[](Slot slot) { return records_[slot]; }
    const NodeRecord& operator[](Slot slot) const { return records_[slot]; }
    NodeId id(Slot slot) const { return records_.handle(slot); }
    bool contains(NodeId id) const { return records_.contains(id); }
    const TypeInfo* type_of(NodeId id) const override { return contains(id) ? records_[id.slot].type : nullptr; }
    std::size_t size() const { return records_.size(); }
    /// One more than the highest slot so far.
    std::size_t extent() const { return records_.extent(); }

    const std::string& name(Slot slot) const { return records_[slot].name->first; }
    std::string path(Slot slot) const;
    /// The name of a node that is gone, if it went lately; otherwise empty.
    std::string_view last_name(NodeId gone) const;
    Namesakes named(std::string_view name) const;
    /// The root of the scene or prefab instance that a node belongs to.
    Slot instance_root(Slot slot) const;
    bool is_within(Slot slot, Slot ancestor) const;
    /// Whether `left` comes first in depth-first order. Roots are in order of creation.
    bool precedes(Slot left, Slot right) const;

    /// The node after `slot` in a depth-first walk of everything below `top`; 0 at the end.
    Slot next_below(Slot top, Slot slot, bool descend = true) const;
    std::vector<Node*> objects(std::span<const Slot> slots) const;
    /// `top` and all below it, parents first.
    std::vector<NodeId> subtree(Slot top) const;

    Slot world_root = 0;
    Slot global_root = 0;
    std::vector<NodeId>* touched = nullptr; ///< For whoever follows the tree: it gets an entry for each revision.

private:
    void enter_name(Slot slot, std::string_view name);
    void drop_name(Slot slot);
    void link(Slot slot, Slot parent);
    void unlink(Slot slot);
    std::size_t depth(Slot slot) const;

    const TypeInfo& spatial_type_;
    SlotMap<NodeRecord, Node> records_;
    std::vector<void*> unconstructed_; ///< By slot: the memory of a node between `add` and `construct`.
    TextMap<Namesakes> names_;
    std::vector<std::pair<NodeId, std::string>> last_names_{4096}; ///< By the low bits of the slot.
    NodeMemory memory_;
    std::uint64_t last_uid_ = 0, last_sibling_order_ = 0, revision_ = 0;
};

} // namespace tutti
