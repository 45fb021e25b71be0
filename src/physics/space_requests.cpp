// How what was asked of the nodes reaches the simulator.
#include "core/true_scale.h"
#include "physics/limits.h"
#include "physics/space.h"

#include <bit>

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

namespace tutti::physics {
namespace {

constexpr std::uint32_t kLeastRoom = 1024;
constexpr std::uint32_t kMostBodies = 4'000'000;
/// A kinematic body that would have to be faster, in metres a second, jumps instead of sweeping all before it.
constexpr double kFastestGlide = 100;
/// More than the gap at which a simulator takes two bodies to touch.
constexpr float kDisturbedMargin = 0.05F;

Geometry geometry_of(const Body& body, Vec3 world_scale) {
    const Vec3 scale = glm::abs(world_scale);
    if (body.shape() == Shape::Box) return {.shape = Shape::Box, .size = body.size() * scale};
    const float across = std::max(scale.x, scale.y);
    if (body.shape() == Shape::Sphere) return {Shape::Sphere, body.radius() * std::max(across, scale.z)};
    const float radius = body.radius() * across;
    return {Shape::Capsule, radius, {0, 0, std::max(body.size().z * scale.z, 2 * radius)}};
}

bool has_size(const Geometry& geometry) {
    const Vec3 size = geometry.size;
    return (geometry.shape == Shape::Box ? std::min({size.x, size.y, size.z}) : geometry.radius) >= kSizes.least;
}

BodyPose pose_of(const Transform& world) { return {world.position, glm::normalize(world.rotation)}; }

/// Each node's own numbers were checked when they were set, but not what they come to together.
bool is_within_limits(const Geometry& geometry, const Transform& world) {
    constexpr Range kExtents{0, 2 * kSizes.most};
    return kCoordinates.has(world.position) && std::isfinite(glm::dot(world.rotation, world.rotation)) &&
           std::isfinite(world.scale.x + world.scale.y + world.scale.z) && kExtents.has(geometry.size) &&
           kExtents.has(geometry.radius);
}

} // namespace

void Space::IdSet::add(BodyId id) {
    if (has(id)) return;
    if (id >= is_in_.size()) is_in_.resize(2 * id);
    is_in_[id] = true;
    ids_.push_back(id);
}

void Space::apply_requests(int steps) {
    ++batch_;
    follow_moved_parents(steps);
    if (const auto needed = std::min<std::uint32_t>(body_count_, kMostBodies); needed > 0 && needed >= room_)
        rebuild(std::max(kLeastRoom, std::bit_ceil(needed + 1)), false);
    for (LaneRequests& lane : lanes_) {
        for (std::size_t index = 0; index < lane.changed.size(); ++index) {
            if (index + kLookahead < lane.changed.size()) prefetch(entries_[lane.changed[index + kLookahead]].body);
            const std::uint32_t slot = lane.changed[index];
            entries_[slot].was_put = false;
            if (Body* body = entries_[slot].body) apply(*body, steps);
        }
        if (!lane.changed.empty()) lane.changed.clear();
    }
    if (!engine_) return;
    wake_disturbed();
    engine_->commit();
}

void Space::apply(Body& body, int steps) {
    const unsigned changes = std::exchange(body.changes_, 0);
    const bool is_new = (changes & (Body::Moved | Body::Reformed)) != 0 && apply_form_and_pose(body, changes, steps);
    const BodyId id = body.body_id_;
    if (id == 0 || body.kind_ != BodyKind::Dynamic) body.force_ = Vec3(0);
    if (id == 0 || is_new) return;

    if ((changes & Body::Pushed) != 0 && body.kind_ == BodyKind::Dynamic) engine_->push(id, body.force_);
    if ((changes & Body::Driven) == 0) return;
    if (body.sleeping_) {
        records_[id].batch = batch_;
        if (body.kind_ == BodyKind::Kinematic) engine_->place(id, records_[id].pose);
    }
    engine_->drive(id, {body.velocity_, body.angular_velocity_, body.sleeping_});
    if ((changes & Body::Woken) != 0) note_awake(body);
}

/// Returns whether it was added anew, which is also how a body gets another form.
bool Space::apply_form_and_pose(Body& body, unsigned changes, int steps) {
    if (!body.is_active_) return withdraw(body), false;
    const Transform frame = frame_of(body);
    const Transform world = with_true_scale(&body, frame * body.transform());
    const BodyForm form{
        body.kind_, geometry_of(body, world.scale), body.mass_, body.friction_, body.restitution_, body.layer_,
        body.mask_};
    if (!is_within_limits(form.geometry, world) || (body.body_id_ == 0 && bodies_.size() >= kMostBodies)) {
        if (!std::exchange(body.was_refused_, true))
            body.log(Severity::Error, bodies_.size() >= kMostBodies
                                          ? "is not simulated, since a world has room for 4,000,000 bodies"
                                          : "is not simulated, since its parents make it too large or too far away");
        return withdraw(body), false;
    }
    if (!has_size(form.geometry)) return withdraw(body), false;

    if (body.body_id_ == 0 || form != records_[body.body_id_].form) {
        const bool glides = (changes & Body::Moved) != 0 && can_glide(body, world.position, steps);
        insert(body, form, frame, glides ? engine_->state(body.body_id_).pose : pose_of(world));
        if (glides) move(body, pose_of(world), steps);
        return true;
    }
    if ((changes & Body::Moved) == 0) return false;
    records_[body.body_id_].frame = frame;
    body.has_frame_ = frame != Transform();
    move(body, pose_of(world), steps);
    return false;
}

void Space::insert(Body& body, const BodyForm& form, const Transform& frame, const BodyPose& pose) {
    if (body.body_id_ != 0) {
        note_departure(body);
        engine_->remove(body.body_id_);
    } else {
        body.body_id_ = bodies_.add(&body);
        records_.resize(bodies_.extent());
        nodes_.resize(bodies_.extent());
        nodes_[body.body_id_] = body.id();
    }
    records_[body.body_id_] = {.form = form, .frame = frame, .pose = pose};
    body.has_frame_ = frame != Transform();
    hand_over(body, pose);
    note_arrival(body);
}

void Space::hand_over(const Body& body, const BodyPose& pose) {
    const BodyId id = body.body_id_;
    engine_->add(id, records_[id].form, {pose, {body.velocity_, body.angular_velocity_, body.sleeping_}});
    if (records_[id].form.kind == BodyKind::Dynamic) engine_->push(id, body.force_);
    contacts_.for_each_of(id, [&](BodyPair pair) { contacts_.rest(pair); });
    note_awake(body);
}

bool Space::can_glide(const Body& body, Vec3 to, int steps) const {
    const BodyId id = body.body_id_;
    if (id == 0 || body.sleeping_ || body.kind_ != BodyKind::Kinematic || records_[id].form.kind != body.kind_)
        return false;
    return glm::distance(engine_->state(id).pose.position, to) <= kFastestGlide * std::max(steps, 1) / rate_;
}

void Space::move(Body& body, const BodyPose& pose, int steps) {
    Record& record = records_[body.body_id_];
    record.pose = pose;
    record.glide_steps = body.kind_ == BodyKind::Kinematic ? std::max(steps, 1) : 0;
    if (can_glide(body, pose.position, steps)) return;
    note_departure(body);
    engine_->place(body.body_id_, pose);
    note_arrival(body);
}

void Space::withdraw(Body& body) {
    const BodyId id = body.body_id_;
    if (id == 0) return;
    note_departure(body);
    contacts_.for_each_of(id, [&](BodyPair pair) {
        contacts_.end(pair);
        announce(pair, false);
    });
    engine_->remove(id);
    bodies_.release(id);
    body.body_id_ = 0;
    body.sleeping_ = body.kind_ == BodyKind::Static; // What it slept on may be gone when it comes back.
}

/// One that is awake finds its new neighbours itself.
void Space::note_arrival(const Body& body) {
    Record& record = records_[body.body_id_];
    record.is_displaced = true;
    record.batch = batch_;
    stirred_.add(body.body_id_);
    if (body.sleeping_) disturbances_.push_back({record.form.geometry, record.pose, body.kind_ != BodyKind::Static});
}

/// All that touches a dynamic body is awake once that has been awake for a step.
void Space::note_departure(const Body& body) {
    const BodyForm& form = records_[body.body_id_].form;
    if (form.kind == BodyKind::Area) return;
    const BodyState state = engine_->state(body.body_id_);
    if (form.kind != BodyKind::Dynamic || state.motion.sleeping || records_[body.body_id_].is_newly_awake)
        disturbances_.push_back({form.geometry, state.pose});
}

void Space::note_awake(const Body& body) {
    if (body.sleeping_) return;
    records_[body.body_id_].is_newly_awake = true;
    stirred_.add(body.body_id_);
    if (body.kind_ != BodyKind::Dynamic) guided_.add(body.body_id_);
}

void Space::wake_disturbed() {
    if (bodies_.size() == 0) disturbances_.clear();
    for (auto [geometry, pose, only_areas] : disturbances_) {
        geometry.radius += kDisturbedMargin;
        geometry.size += 2 * kDisturbedMargin;
        found_.clear();
        engine_->overlap(geometry, pose, {.sleepers = true}, found_);
        std::ranges::sort(found_);
        for (const BodyId id : found_) {
            Body& body = *bodies_[id];
            // One that was put to sleep in this very batch is meant to stay so.
            if (body.kind_ != (only_areas ? BodyKind::Area : BodyKind::Dynamic) || records_[id].batch == batch_)
                continue;
            body.sleeping_ = false;
            engine_->drive(id, {});
            note_awake(body);
        }
    }
    disturbances_.clear();
}

/// The nodes hold all the state that matters, so a simulator that is too small is simply replaced. It `is_spoiled` if
/// it has made a step that is to be made again.
void Space::rebuild(std::uint32_t room, bool is_spoiled) {
    const std::unique_ptr<PhysicsEngine> old = std::exchange(engine_, make_engine_({gravity_, room, workers_}));
    room_ = room;
    for (BodyId id = 1; id < bodies_.extent(); ++id) {
        if (!bodies_[id]) continue;
        const Body& body = *bodies_[id];
        const Record& record = records_[id];
        if (!is_spoiled)
            hand_over(body, old->state(id).pose);
        else
            hand_over(body, body.kind_ == BodyKind::Dynamic ? pose_of(record.frame * body.transform()) : record.pose);
    }
    engine_->commit();
}

} // namespace tutti::physics
