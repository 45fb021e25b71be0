#include <tutti/node.h>

#include "frame/simulation.h"
#include "scene/query.h"

#include <fmt/format.h>

namespace tutti {
namespace {

/// Brackets something that a host or a reflected function does to a node with the world to itself.
class Visit {
public:
    Visit(Simulation& simulation, Slot slot, Intent intent, std::string_view action) : simulation_(simulation) {
        simulation.require_alone(action);
        simulation.arbiter.await(slot, intent);
    }
    ~Visit() { simulation_.flush_if_idle(); }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

    /// Calls `action(lane, first)` if the node has scripts.
    template <class Action>
    auto in_scripts(Slot slot, const Action& action) const {
        const auto running = simulation_.runner.enter();
        const InstanceId first = simulation_.roster.gate(slot).instance;
        ScriptLane* lane = simulation_.roster.lane_of(slot).scripts.get();
        return first ? action(*lane, first) : decltype(action(*lane, first)){};
    }

private:
    Simulation& simulation_;
};

[[noreturn]] void refuse_name(const Node& node, std::string_view name) {
    throw Error(fmt::format("{} has no field or variable \"{}\"", node.path(), name));
}

} // namespace

World& Node::world() const { return *simulation_; }
const TypeInfo& Node::type() const { return *simulation_->tree[id_.slot].type; }
const std::string& Node::name() const { return simulation_->tree.name(id_.slot); }
std::string Node::path() const { return simulation_->tree.path(id_.slot); }
std::uint64_t Node::uid() const { return simulation_->tree[id_.slot].uid; }
bool Node::enabled() const { return simulation_->tree[id_.slot].enabled; }
Node* Node::parent() const { return simulation_->tree[simulation_->tree[id_.slot].parent].object; }
bool Node::is(const std::type_info& type) const { return this->type().is_a(simulation_->project.types.get(type)); }

std::vector<Node*> Node::children() const {
    const Tree& tree = simulation_->tree;
    std::vector<Node*> nodes;
    for (Slot child = tree[id_.slot].first_child; child; child = tree[child].next) nodes.push_back(tree[child].object);
    return nodes;
}

Node* Node::next_below(const Node& top) const {
    return simulation_->tree[simulation_->tree.next_below(top.id_.slot, id_.slot)].object;
}

std::size_t Node::lane() const { return simulation_->roster[id_.slot].lane; }
bool Node::has_listeners() const { return simulation_->mail.has_listeners(id_); }

Node* Node::find(std::string_view query) const {
    return simulation_->tree[find_first(simulation_->tree, id_.slot, Query::parse(query))].object;
}

std::vector<Node*> Node::search(std::string_view query) const {
    return simulation_->tree.objects(find_all(simulation_->tree, id_.slot, Query::parse(query)));
}

Value Node::get(std::string_view name) {
    const Visit visit(*simulation_, id_.slot, Intent::ReadVariable, "Node::get");
    if (const Field* field = type().find_field(name)) return field->get(this);
    auto value = visit.in_scripts(id_.slot, [&](ScriptLane& lane, InstanceId first) { return lane.get(first, name); });
    if (!value) refuse_name(*this, name);
    return std::move(*value);
}

void Node::set(std::string_view name, const Value& value) {
    const Visit visit(*simulation_, id_.slot, Intent::Change, "Node::set");
    if (const Field* field = type().find_field(name)) return set_field(*field, this, value, simulation_->tree);
    if (!visit.in_scripts(id_.slot, [&](ScriptLane& lane, InstanceId first) { return lane.set(first, name, value); }))
        refuse_name(*this, name);
}

Value Node::call(std::string_view name, std::span<const Value> arguments) {
    const Visit visit(*simulation_, id_.slot, Intent::Call, "Node::call");
    std::optional<Value> result;
    for (const TypeInfo* level : type().levels())
        for (const Method& method : level->methods) {
            if (method.name != name) continue;
            Values copies(arguments.begin(), arguments.end());
            result = call_method(method, this, copies, simulation_->tree);
        }
    const auto results = visit.in_scripts(
        id_.slot, [&](ScriptLane& lane, InstanceId first) { return lane.call(first, name, arguments); });
    if (results) return results->empty() ? Value() : results->front();
    if (!result) throw Error(fmt::format("{} has no method or function \"{}\"", path(), name));
    return std::move(*result);
}

void Node::set_enabled(bool enabled) {
    const Visit visit(*simulation_, id_.slot, Intent::Change, "Node::set_enabled");
    if (std::exchange(simulation_->tree[id_.slot].enabled, enabled) == enabled) return;
    simulation_->tree.touch(id_.slot);
    simulation_->lifecycle.update_activity(id_.slot);
}

Node& Node::create(std::string_view what, const Table& values) {
    const Visit visit(*simulation_, id_.slot, Intent::ReadField, "Node::create");
    return *simulation_->tree[simulation_->scenes.create(id_.slot, what, values)].object;
}

bool Node::remove() {
    if (id_.slot == simulation_->tree.global_root) throw Error("the root of the global nodes cannot be removed");
    Actor& actor = simulation_->roster[id_.slot];
    if (std::exchange(actor.doomed, true) || actor.dying) return false;
    simulation_->changes.queue(change::Remove{id_});
    return true;
}

void Node::set_parent(const Node& parent, bool keep_world) const {
    const Tree& tree = simulation_->tree;
    if (!tree[id_.slot].parent) throw Error(fmt::format("{} is a root, and cannot be moved", path()));
    if (tree.is_within(parent.id_.slot, id_.slot))
        throw Error(
            fmt::format("{} cannot be moved below {}, which is itself or its own descendant", path(), parent.path()));
    simulation_->changes.queue(change::Move{id_, parent.id_, keep_world});
}

void Node::add_depends_on(const Node& other) const { simulation_->changes.queue(change::Depend{id_, other.id_, true}); }
void Node::remove_depends_on(const Node& other) const {
    simulation_->changes.queue(change::Depend{id_, other.id_, false});
}
void Node::interacts_with(const Node& other) const { simulation_->changes.queue(change::Interact{id_, other.id_}); }

bool Node::has_tag(std::string_view tag) const { return simulation_->tags.has(id_.slot, tag); }

void Node::tag(std::string_view tag, bool on) {
    simulation_->require_alone("Node::tag");
    simulation_->tags.set(id_.slot, tag, on);
}

void Node::post(std::string name, std::span<const Value> arguments) const {
    simulation_->mail.post(id_, std::move(name), arguments);
}
void Node::emit(std::string signal, std::span<const Value> arguments) const {
    simulation_->mail.emit(id_, std::move(signal), arguments);
}

void Node::connect(std::string signal, const Node& listener, std::string method) const {
    simulation_->mail.connect(id_, std::move(signal), {listener.id_, std::move(method)});
}

void Node::connect(std::string signal, const Node& listener, Handler handler) const {
    simulation_->mail.connect(id_, std::move(signal),
                              {listener.id_, {}, std::make_shared<const Handler>(std::move(handler))});
}

void Node::disconnect(std::string signal, const Node& listener, std::string method) const {
    simulation_->mail.connect(id_, std::move(signal), {listener.id_, std::move(method)}, false);
}

void Node::listen(std::string event, std::string method) const {
    simulation_->mail.connect({}, std::move(event), {id_, std::move(method)});
}

void Node::log(Severity severity, std::string text) const {
    simulation_->journal.write({severity, type().name, path(), std::move(text)});
    simulation_->flush_if_idle();
}

} // namespace tutti
