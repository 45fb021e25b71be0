#include "scene/tree.h"

#include "core/check.h"

namespace tutti {

Tree::~Tree() {
    for (Slot slot = 1; slot < extent(); ++slot)
        if (records_[slot].object) records_[slot].type->destruct(records_[slot].object);
}

Slot Tree::add(const TypeInfo& type, std::string_view name, Slot parent) {
    const Slot slot = records_.add({.type = &type, .uid = ++last_uid_, .is_spatial = type.is_a(spatial_type_)}).slot;
    enter_name(slot, name);
    link(slot, parent);

    unconstructed_.resize(extent());
    unconstructed_[slot] = memory_.take(type);
    return slot;
}

Node& Tree::construct(Slot slot) {
    NodeRecord& record = records_[slot];
    record.object = static_cast<Node*>(record.type->construct(unconstructed_[slot]));
    record.object->id_ = id(slot);
    return *record.object;
}

void Tree::erase(Slot slot) {
    const NodeRecord& record = records_[slot];
    TUTTI_ASSERT(record.first_child == 0, "children are erased before their parent");
    memory_.give_back(*record.type, record.object ? record.type->destruct(record.object) : unconstructed_[slot]);
    unlink(slot);
    last_names_[slot % last_names_.size()] = {id(slot), name(slot)};
    drop_name(slot);
    touch(slot);

    if (slot == world_root) world_root = 0;
    if (slot == global_root) global_root = 0;
    records_.release(slot);
}

void Tree::move(Slot slot, Slot new_parent) {
    TUTTI_ASSERT(!is_within(new_parent, slot), "a node is not moved below itself");
    unlink(slot);
    link(slot, new_parent);
}

void Tree::rename(Slot slot, std::string_view name) {
    drop_name(slot);
    enter_name(slot, name);
    touch(slot);
}

void Tree::enter_name(Slot slot, std::string_view name) {
    NodeRecord& record = records_[slot];
    record.name = &*names_.try_emplace(std::string(name)).first;
    Namesakes& namesakes = record.name->second;
    record.previous_namesake = 0;
    record.next_namesake = namesakes.first;
    if (namesakes.first) records_[namesakes.first].previous_namesake = slot;
    namesakes = {slot, namesakes.count + 1};
}

void Tree::drop_name(Slot slot) {
    const NodeRecord& record = records_[slot];
    Namesakes& namesakes = record.name->second;
    (record.previous_namesake ? records_[record.previous_namesake].next_namesake : namesakes.first) =
        record.next_namesake;
    if (record.next_namesake) records_[record.next_namesake].previous_namesake = record.previous_namesake;
    if (--namesakes.count == 0) names_.erase(names_.find(record.name->first));
}

void Tree::reserve(std::size_t more) {
    records_.reserve(more);
    reserve_more(unconstructed_, more);
    if (more > names_.bucket_count()) names_.reserve(names_.size() + more);
}

void Tree::link(Slot slot, Slot parent) {
    NodeRecord& record = records_[slot];
    touch(slot);
    record.parent = parent;
    record.sibling_order = ++last_sibling_order_;
    if (!parent) return;
    record.previous = std::exchange(records_[parent].last_child, slot);
    (record.previous ? records_[record.previous].next : records_[parent].first_child) = slot;
}

void Tree::unlink(Slot slot) {
    NodeRecord& record = records_[slot];
    if (!record.parent) return;
    (record.previous ? records_[record.previous].next : records_[record.parent].first_child) = record.next;
    (record.next ? records_[record.next].previous : records_[record.parent].last_child) = record.previous;
    record.parent = record.previous = record.next = 0;
}

std::string Tree::path(Slot slot) const {
    std::size_t length = 0;
    for (Slot above = slot; above; above = records_[above].parent) length += name(above).size() + 1;
    std::string text(length - 1, '/');
    for (Slot above = slot; above; above = records_[above].parent) {
        length -= name(above).size() + 1;
        name(above).copy(text.data() + length, name(above).size());
    }
    return text;
}

std::string_view Tree::last_name(NodeId gone) const {
    const auto& [node, last] = last_names_[gone.slot % last_names_.size()];
    return node == gone ? last : std::string_view();
}

Namesakes Tree::named(std::string_view name) const {
    const auto entry = names_.find(name);
    return entry == names_.end() ? Namesakes{} : entry->second;
}

Slot Tree::instance_root(Slot slot) const {
    while (!records_[slot].is_instance && records_[slot].parent) slot = records_[slot].parent;
    return slot;
}

bool Tree::is_within(Slot slot, Slot ancestor) const {
    while (slot && slot != ancestor) slot = records_[slot].parent;
    return slot != 0;
}

std::size_t Tree::depth(Slot slot) const {
    std::size_t levels = 0;
    for (; slot; slot = records_[slot].parent) ++levels;
    return levels;
}

bool Tree::precedes(Slot left, Slot right) const {
    const std::size_t left_depth = depth(left);
    const std::size_t right_depth = depth(right);
    for (std::size_t level = left_depth; level > right_depth; --level) left = records_[left].parent;
    for (std::size_t level = right_depth; level > left_depth; --level) right = records_[right].parent;
    if (left == right) return left_depth < right_depth;
    while (records_[left].parent != records_[right].parent) {
        left = records_[left].parent;
        right = records_[right].parent;
    }
    return records_[left].sibling_order < records_[right].sibling_order;
}

Slot Tree::next_below(Slot top, Slot slot, bool descend) const {
    if (descend && records_[slot].first_child) return records_[slot].first_child;
    while (slot != top && !records_[slot].next) slot = records_[slot].parent;
    return slot == top ? 0 : records_[slot].next;
}

std::vector<Node*> Tree::objects(std::span<const Slot> slots) const {
    std::vector<Node*> nodes;
    nodes.reserve(slots.size());
    for (const Slot slot : slots) nodes.push_back(records_[slot].object);
    return nodes;
}

std::vector<NodeId> Tree::subtree(Slot top) const {
    std::vector<NodeId> nodes;
    for (Slot slot = top; slot; slot = next_below(top, slot)) nodes.push_back(id(slot));
    return nodes;
}

} // namespace tutti
