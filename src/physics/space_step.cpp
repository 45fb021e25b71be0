// One fixed step, and how its results reach the nodes.
#include "physics/space.h"

#include <glm/gtc/quaternion.hpp>

namespace tutti::physics {
namespace {

/// Contacts alone make a simulator grow to this room, or to this many times its bodies if that is more.
constexpr std::size_t kRoomForContacts = 1U << 18U, kRoomForContactsOfEach = 2;
constexpr std::size_t kBodiesWorthAJob = 1024;

/// The axis of a turn, as long as its angle.
Vec3 rotation_vector(Quat turn) {
    const Vec3 axis = Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0F : 1.0F);
    const float sine = glm::length(axis);
    return sine == 0 ? axis : axis * (2 * std::atan2(sine, std::abs(turn.w)) / sine);
}

Quat turned(Quat rotation, Vec3 by) {
    const float angle = glm::length(by);
    return angle == 0 ? rotation : glm::normalize(glm::angleAxis(angle, by / angle) * rotation);
}

} // namespace

void Space::step(float seconds) {
    apply_requests(1);
    if (!engine_) return;
    bool is_whole = simulate(seconds);
    while (!is_whole && room_ < std::max(kRoomForContacts, kRoomForContactsOfEach * bodies_.size()) &&
           room_ < kMostRoom) {
        rebuild(2 * room_, true);
        is_whole = simulate(seconds);
    }
    follow_contacts(); // While the nodes still tell who was asleep when the step began.
    read_back();
    settle_guided(seconds);
    follow_carriers();
    if (!is_whole)
        throw Error("too many bodies touch at once, so some pass through each other; are they all in one place?");
}

bool Space::simulate(float seconds) {
    steer_guided(seconds);
    report_.moved.clear();
    report_.began.clear();
    report_.ended.clear();
    return engine_->step(seconds, report_);
}

/// A kinematic body goes to its node's place by a velocity, so that it pushes what is in its way and carries what
/// lies on it.
void Space::steer_guided(float seconds) {
    guided_.keep_if([&](BodyId id) {
        const Body* body = bodies_[id];
        if (!body || body->sleeping_ || body->kind_ == BodyKind::Dynamic) return false;
        if (body->kind_ == BodyKind::Area) return true;
        const Record& record = records_[id];
        const BodyPose now = engine_->state(id).pose;
        const float time = seconds * static_cast<float>(std::max(record.glide_steps, 1));
        const Vec3 turn = rotation_vector(record.pose.rotation * glm::conjugate(now.rotation));
        engine_->drive(id, {body->velocity_ + (record.pose.position - now.position) / time,
                            body->angular_velocity_ + turn / time});
        return true;
    });
}

void Space::settle_guided(float seconds) {
    guided_.keep_if([&](BodyId id) {
        Body& body = *bodies_[id];
        Record& record = records_[id];
        const bool has_glided = record.glide_steps > 0;
        if (has_glided) --record.glide_steps;
        if (body.velocity_ != Vec3(0) || body.angular_velocity_ != Vec3(0)) {
            record.pose = {record.pose.position + body.velocity_ * seconds,
                           turned(record.pose.rotation, body.angular_velocity_ * seconds)};
            write_pose(body, record.pose);
            if (body.carries_) carriers_.push_back(id);
        } else if (!has_glided) {
            body.sleeping_ = true;
            engine_->drive(id, {.sleeping = true});
        }
        return !body.sleeping_;
    });
}

/// Falling asleep ends no contact. One that the simulator has dropped for that rests, until a step in which one of its
/// bodies is awake either reports it again or does not.
void Space::follow_contacts() {
    std::vector<BodyPair>& ended = report_.ended;
    std::erase_if(ended, [&](BodyPair pair) {
        const bool rests = bodies_[pair.first]->sleeping_ && bodies_[pair.second]->sleeping_;
        if (rests) contacts_.rest(pair);
        return rests;
    });
    std::ranges::sort(report_.began);
    std::erase_if(report_.began, [&](BodyPair pair) { return !contacts_.begin(pair); });
    stirred_.keep_if([&](BodyId id) {
        records_[id].is_newly_awake = false;
        if (std::exchange(records_[id].is_displaced, false) || (bodies_[id] && !bodies_[id]->sleeping_))
            contacts_.for_each_of(id, [&](BodyPair pair) {
                if (contacts_.is_resting(pair)) ended.push_back(pair);
            });
        return false;
    });

    std::ranges::sort(ended);
    for (const BodyPair& pair : ended)
        if (contacts_.end(pair)) announce(pair, false);
    for (const BodyPair& pair : report_.began) announce(pair, true);
}

void Space::announce(BodyPair pair, bool began) const {
    const Body& first = *bodies_[pair.first];
    const Body& second = *bodies_[pair.second];
    const bool has_area = first.kind_ == BodyKind::Area || second.kind_ == BodyKind::Area;
    const char* signal = has_area ? (began ? "entered" : "exited") : (began ? "contactBegan" : "contactEnded");
    if (first.has_listeners()) first.emit(signal, std::array<Value, 1>{second.id()});
    if (second.has_listeners()) second.emit(signal, std::array<Value, 1>{first.id()});
}

void Space::read_back() {
    const std::size_t count = report_.moved.size();
    const std::size_t jobs = std::clamp<std::size_t>(count / kBodiesWorthAJob, 1, Workers::kMostJobs);
    const auto job = [&](std::size_t part) {
        const std::size_t end = (part + 1) * count / jobs;
        for (std::size_t index = part * count / jobs; index < end; ++index) {
            if (index + kLookahead < end) prefetch(bodies_[report_.moved[index + kLookahead]]);
            read_back(report_.moved[index]);
        }
    };
    workers_.for_each(jobs, std::cref(job));
}

void Space::read_back(BodyId id) {
    Body& body = *bodies_[id];
    if (body.kind_ != BodyKind::Dynamic) return;
    const auto [pose, motion] = engine_->state(id);
    write_pose(body, pose);
    body.velocity_ = motion.velocity;
    body.angular_velocity_ = motion.angular_velocity;
    body.force_ = Vec3(0);
    const bool has_woken = std::exchange(body.sleeping_, motion.sleeping) && !motion.sleeping;
    if (!has_woken && !body.carries_) return;

    const std::lock_guard lock(read_back_mutex_);
    if (has_woken) note_awake(body);
    if (body.carries_) carriers_.push_back(id);
}

} // namespace tutti::physics
