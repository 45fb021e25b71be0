// How bodies follow the tree.
#include "core/true_scale.h"
#include "physics/limits.h"
#include "physics/space.h"

#include <glm/gtc/quaternion.hpp>

namespace tutti::physics {
namespace {

void require_sound(const Transform& transform, bool is_body) {
    constexpr Range kSquaredLengths{1e-12F, 1e12F};
    within(kCoordinates, transform.position);
    within(kCoordinates, transform.scale);
    if (!kSquaredLengths.has(glm::dot(transform.rotation, transform.rotation)))
        throw Error(to_string(transform.rotation) + " is no rotation");
    // A parent may shrink to nothing, as in an animation. Its bodies wait outside the simulation.
    if (is_body && (transform.scale.x == 0 || transform.scale.y == 0 || transform.scale.z == 0))
        throw Error(to_string(transform.scale) + " would give the body a size of zero");
}

bool is_body(Node& node) { return node.as<RigidBody>() || node.as<StaticBody>() || node.as<Area>(); }

} // namespace

Space::Space(const ModuleSetup& setup, EngineFactory make_engine)
    : world_(setup.world), workers_(setup.workers), gravity_(setup.settings.gravity),
      rate_(setup.settings.physics_rate), make_engine_(std::move(make_engine)), lanes_(setup.settings.lanes) {}

Transform Space::frame_of(const Body& body) { return with_true_scale(body.parent(), body.parent_transform()); }

Space::Entry* Space::find(NodeId node) {
    return node.slot < entries_.size() && entries_[node.slot].node == node ? &entries_[node.slot] : nullptr;
}

Space::Entry& Space::entry_for(const Node& node) {
    const NodeId id = node.id();
    if (id.slot >= entries_.size()) entries_.resize(id.slot + 1);
    if (!find(id)) entries_[id.slot] = {id};
    return entries_[id.slot];
}

BodyId Space::id_of(NodeId node) const {
    if (node.slot >= entries_.size()) return 0;
    const Entry& entry = entries_[node.slot];
    return entry.node == node && entry.body ? entry.body->body_id_ : 0;
}

void Space::adopt(Body& body) {
    Entry& entry = entry_for(body);
    entry.body = &body;
    body.carries_ = entry.is_above;
    body.space_ = this;
    body.lane_ = static_cast<std::uint8_t>(body.lane());
    ++body_count_;
    watch_above(body);
}

void Space::release(Body& body) {
    if (!body.space_) return;
    // Not with the next batch: no query may give a node that is gone, and its partners can still ask who it was.
    withdraw(body);
    entry_for(body).body = nullptr;
    body.space_ = nullptr;
    --body_count_;
}

void Space::set_active(Body& body, bool active) {
    body.is_active_ = active;
    body.note(Body::Reformed);
}

void Space::watch_above(const Node& node) {
    for (Node* above = node.parent(); above; above = above->parent()) {
        Entry& entry = entry_for(*above);
        if (std::exchange(entry.is_above, true)) return;
        if (entry.body) entry.body->carries_ = true;
        if (auto* spatial = above->as<Node3D>()) spatial->watch();
    }
}

void Space::reparented(Node& node) {
    if (!find(node.id())) return;
    watch_above(node);
    const auto put = [&](Body& body) {
        find(body.id())->was_put = true;
        body.stir(Body::Moved);
    };
    if (Body* body = find(node.id())->body) put(*body);
    for_each_body_below(node, put);
}

void Space::moving(Node3D& node, const Transform& to) {
    Entry* entry = find(node.id());
    if (!entry) {
        if (is_body(node)) require_sound(to, true); // It is being built.
        return;
    }
    require_sound(to, entry->body != nullptr);
    if (entry->body) {
        entry->was_put |= to.position != node.position;
        entry->body->stir(Body::Moved);
    }
    if (entry->is_above && !std::exchange(entry->has_moved, true)) lanes_[node.lane()].moved.push_back(node.id());
}

template <class Visit>
void Space::for_each_body_below(const Node& top, const Visit& visit) {
    for (const Node* node = top.next_below(top); node; node = node->next_below(top))
        if (const Entry* entry = find(node->id()); entry && entry->body) visit(*entry->body);
}

void Space::follow_moved_parents(int steps) {
    for (const LaneRequests& lane : lanes_)
        for (const NodeId id : lane.moved)
            if (const Node* parent = world_.resolve(id))
                for_each_body_below(*parent, [&](Body& body) {
                    if (rides_a_glide(body, steps)) return leave_in_place(body);
                    const bool was_put_to_sleep = body.sleeping_ && (body.changes_ & Body::Driven) != 0;
                    was_put_to_sleep ? body.note(Body::Moved) : body.stir(Body::Moved);
                });
    for (LaneRequests& lane : lanes_) {
        for (const NodeId id : lane.moved)
            if (Entry* entry = find(id)) entry->has_moved = false;
        if (!lane.moved.empty()) lane.moved.clear(); // Not even a write, or the line would leave its worker's cache.
    }
}

/// Whether all that displaces a free body is that a kinematic one above it is about to glide. That carries it by
/// friction, so taking it along as well would move it twice.
bool Space::rides_a_glide(const Body& body, int steps) {
    constexpr float kRounding = 1e-5F;
    if (body.body_id_ == 0 || body.kind_ != BodyKind::Dynamic || find(body.id())->was_put) return false;
    for (const Node* above = body.parent(); above; above = above->parent()) {
        const Entry& entry = *find(above->id());
        if (entry.body && can_glide(*entry.body, entry.body->world_position(), steps)) {
            const Vec3 old_scale = records_[body.body_id_].frame.scale;
            return glm::distance(frame_of(body).scale, old_scale) <= kRounding * glm::length(old_scale);
        }
        if (entry.has_moved) break;
    }
    return false;
}

/// Makes up in its own transform for how its parent has moved.
void Space::leave_in_place(Body& body) {
    records_[body.body_id_].frame = frame_of(body);
    body.has_frame_ = true;
    const Quat asked = body.rotation;
    write_pose(body, engine_->state(body.body_id_).pose);
    if ((body.changes_ & Body::Moved) != 0) body.rotation = asked;
}

/// A dynamic body goes its own way when the simulation moves a body above it. The others are taken along.
void Space::follow_carriers() {
    if (carriers_.empty()) return;
    std::ranges::sort(carriers_);
    ++batch_;
    for (const BodyId carrier : carriers_) {
        if (records_[carrier].batch == batch_) continue;
        for_each_body_below(*bodies_[carrier], [&](Body& body) {
            records_[body.body_id_].batch = batch_;
            if (body.body_id_ == 0 || body.kind_ != BodyKind::Dynamic) return body.stir(Body::Moved);
            leave_in_place(body);
        });
    }
    carriers_.clear();
    apply_requests(1);
}

void Space::write_pose(Body& body, const BodyPose& pose) const {
    body.position = pose.position;
    body.rotation = pose.rotation;
    if (!body.has_frame_) return;
    const Transform local = records_[body.body_id_].frame.localize({pose.position, pose.rotation});
    body.position = local.position;
    body.rotation = local.rotation;
}

} // namespace tutti::physics
