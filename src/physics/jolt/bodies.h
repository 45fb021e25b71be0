// tutti's bodies in Jolt's terms.
#pragma once

#include <tutti/physics_engine.h>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace tutti::physics {

inline JPH::Vec3 to_jolt(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline JPH::Quat to_jolt(Quat turn) { return {turn.x, turn.y, turn.z, turn.w}; }
inline Vec3 from_jolt(JPH::Vec3 vector) { return {vector.GetX(), vector.GetY(), vector.GetZ()}; }
inline Quat from_jolt(JPH::Quat turn) { return {turn.GetW(), turn.GetX(), turn.GetY(), turn.GetZ()}; }

/// Jolt keeps a tree for each of its layers, so that static bodies are not sorted again as others move.
enum JoltLayer : JPH::ObjectLayer { StaticLayer, MovingLayer, AreaLayer, LayerCount };

class JoltLayers final : public JPH::BroadPhaseLayerInterface,
                         public JPH::ObjectVsBroadPhaseLayerFilter,
                         public JPH::ObjectLayerPairFilter {
public:
    JPH::uint GetNumBroadPhaseLayers() const override { return LayerCount; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer));
    }
    bool ShouldCollide(JPH::ObjectLayer one, JPH::ObjectLayer other) const override {
        return one == MovingLayer || other == MovingLayer;
    }
    bool ShouldCollide(JPH::ObjectLayer one, JPH::BroadPhaseLayer other) const override {
        return ShouldCollide(one, JPH::ObjectLayer{other.GetValue()});
    }
};

/// Jolt's layers have too few bits for tutti's, so a body's group holds its layer, and its subgroup its mask.
class JoltMasks final : public JPH::GroupFilter {
public:
    JoltMasks() { SetEmbedded(); }

    bool CanCollide(const JPH::CollisionGroup& one, const JPH::CollisionGroup& other) const override {
        return (one.GetGroupID() & other.GetSubGroupID()) != 0 && (other.GetGroupID() & one.GetSubGroupID()) != 0;
    }
};

/// Jolt is faster with boxes whose edges are a little round; `rounding` is the share of the thinnest side.
inline JPH::RefConst<JPH::Shape> make_shape(const Geometry& geometry, float rounding) {
    if (geometry.shape == Shape::Box) {
        const JPH::Vec3 size = to_jolt(geometry.size);
        return new JPH::BoxShape(size / 2, std::min(JPH::cDefaultConvexRadius, rounding * size.ReduceMin()));
    }
    const float half_cylinder = geometry.shape == Shape::Capsule ? geometry.size.z / 2 - geometry.radius : 0;
    if (half_cylinder <= 0) return new JPH::SphereShape(geometry.radius);
    const JPH::Quat y_to_z = JPH::Quat::sRotation(JPH::Vec3::sAxisX(), JPH::JPH_PI / 2);
    return new JPH::RotatedTranslatedShape(JPH::Vec3::sZero(), y_to_z,
                                           new JPH::CapsuleShape(half_cylinder, geometry.radius));
}

inline JPH::BodyCreationSettings settings_of(const BodyForm& form, const BodyPose& pose, const JPH::Shape* shape,
                                             const JoltMasks& masks) {
    constexpr float kFastest = 10'000;
    constexpr float kFastestSpin = 1000;
    const bool is_static = form.kind == BodyKind::Static;
    const bool is_dynamic = form.kind == BodyKind::Dynamic;
    const bool is_area = form.kind == BodyKind::Area;
    const JPH::EMotionType moving = is_dynamic ? JPH::EMotionType::Dynamic : JPH::EMotionType::Kinematic;
    JPH::BodyCreationSettings settings(shape, to_jolt(pose.position), to_jolt(pose.rotation),
                                       is_static ? JPH::EMotionType::Static : moving,
                                       is_static ? StaticLayer
                                       : is_area ? AreaLayer
                                                 : MovingLayer);
    settings.mIsSensor = is_area;
    settings.mCollisionGroup = {&masks, form.layer, form.mask};
    settings.mFriction = form.friction;
    settings.mRestitution = form.restitution;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = form.mass;
    settings.mLinearDamping = 0;
    settings.mMaxLinearVelocity = kFastest;
    settings.mMaxAngularVelocity = kFastestSpin;
    settings.mAllowSleeping = is_dynamic;
    // Only a body that is fast for its size pays for this, and it would otherwise pass through walls.
    if (is_dynamic) settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    return settings;
}

} // namespace tutti::physics
