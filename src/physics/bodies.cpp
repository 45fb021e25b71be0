// A request changes only its own node, and puts that on its lane's list. So any worker may make one, it can be read
// back, and of two for one body the later wins.
#include "core/nan.h"
#include "physics/limits.h"
#include "physics/space.h"

#include <fmt/format.h>

namespace tutti {

using namespace physics;

namespace {

std::string demand(std::string_view subject, Range range) {
    return fmt::format("{}{}must be from {:g} to {:g}", subject, subject.empty() ? "" : " ", range.least, range.most);
}

} // namespace

void physics::refuse(const char* subject, Range range, float given) {
    throw Error(fmt::format("{}, not {}", demand(subject, range), without_nan_sign(given)));
}

void physics::refuse(const char* subject, Range range, Vec3 given) {
    throw Error(fmt::format("{} on each axis, not {}", demand(subject, range), to_string(given)));
}

void Body::note(unsigned changes) {
    if (!space_) return;
    if (changes_ == 0) space_->enqueue(*this);
    changes_ |= changes;
}

void Body::stir(unsigned changes) {
    const bool wakes = body_id_ != 0 && kind_ != BodyKind::Static && std::exchange(sleeping_, false);
    note(wakes ? changes | Driven | Woken : changes);
}

void Body::set_radius(float radius) { reform(radius_, within(kSizes, radius)); }
void Body::set_size(Vec3 size) { reform(size_, within(kSizes, size)); }
void Body::set_friction(float friction) { reform(friction_, within(kFrictions, friction)); }
void Body::set_restitution(float restitution) { reform(restitution_, within(kRestitutions, restitution)); }
void RigidBody::set_mass(float mass) { reform(mass_, within(kMasses, mass)); }

void RigidBody::set_kinematic(bool kinematic) {
    if (kinematic && kind_ == BodyKind::Dynamic && body_id_ != 0) {
        set_velocity(Vec3(0));
        set_angular_velocity(Vec3(0));
    }
    reform(kind_, kinematic ? BodyKind::Kinematic : BodyKind::Dynamic);
}

void RigidBody::drive(Vec3& member, Vec3 velocity) {
    if (std::exchange(member, within(kCoordinates, velocity)) == velocity) return;
    wake();
    note(Driven);
}

void RigidBody::add_force(Vec3 force) {
    within(kForces, force, "a force");
    if (!space_ || kinematic()) return;
    const Vec3 share = force * space_->steps_in_delta();
    if (share == Vec3(0)) return;
    force_ = within(kForces, force_ + share, "the sum of forces");
    wake();
    note(Pushed);
}

void RigidBody::add_impulse(Vec3 impulse) {
    within(kForces, impulse, "an impulse");
    if (!kinematic()) set_velocity(within(kCoordinates, velocity_ + impulse / mass_, "the new velocity"));
}

void RigidBody::sleep() {
    sleeping_ = true;
    velocity_ = angular_velocity_ = force_ = Vec3(0);
    note(Driven | Pushed);
}

void RigidBody::wake() {
    if (sleeping_) note(Driven | Woken);
    sleeping_ = false;
}

} // namespace tutti
