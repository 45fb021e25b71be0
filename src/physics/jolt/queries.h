// Jolt's trees take a different shape on each run, and with it the order in which a query meets bodies. What is asked
// here has the same answer in any order.
#pragma once

#include "physics/jolt/bodies.h"

#include <span>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace tutti::physics {

/// By BodyId.
using JoltBodies = std::span<JPH::Body* const>;

class JoltFilter final : public JPH::BroadPhaseLayerFilter {
public:
    JoltFilter(JoltBodies bodies, const BodyFilter& filter) : bodies_(bodies), filter_(filter) {}

    bool ShouldCollide(JPH::BroadPhaseLayer layer) const override {
        return layer.GetValue() != (filter_.sleepers ? StaticLayer : AreaLayer);
    }

    /// Null if it is not wanted.
    const JPH::Body* admit(JPH::BodyID id) const {
        const JPH::Body* body = bodies_[id.GetIndex()];
        if (filter_.sleepers) return body->IsActive() ? nullptr : body;
        return id.GetIndex() != filter_.ignore && (body->GetCollisionGroup().GetGroupID() & filter_.mask) != 0
                   ? body
                   : nullptr;
    }

private:
    JoltBodies bodies_;
    const BodyFilter& filter_;
};

class JoltRay final : private JPH::RayCastBodyCollector {
public:
    JoltRay(Vec3 origin, Vec3 direction, float distance, const JoltFilter& filter)
        : ray_{to_jolt(origin), to_jolt(direction * distance)}, direction_(direction), distance_(distance),
          filter_(filter) {}

    std::optional<BodyHit> cast(const JPH::BroadPhaseQuery& trees) {
        trees.CastRay(ray_, *this, filter_);
        if (!body_) return std::nullopt;
        BodyHit hit{body_->GetID().GetIndex(), nearest_.mFraction * distance_, -direction_};
        if (nearest_.mFraction > 0) // From inside there is no surface.
            hit.normal = from_jolt(
                body_->GetWorldSpaceSurfaceNormal(nearest_.mSubShapeID2, ray_.GetPointOnRay(nearest_.mFraction)));
        return hit;
    }

private:
    void AddHit(const JPH::BroadPhaseCastResult& candidate) override {
        const JPH::Body* body = filter_.admit(candidate.mBodyID);
        JPH::RayCastResult hit;
        if (!body || !body->GetShape()->CastRay(ray_.Transformed(body->GetInverseCenterOfMassTransform()), {}, hit))
            return;
        if (body_ && std::pair(hit.mFraction, candidate.mBodyID.GetIndex()) >
                         std::pair(nearest_.mFraction, body_->GetID().GetIndex()))
            return;
        nearest_ = hit;
        body_ = body;
        // The search goes a little further, since the bounds of an equal hit may round to just behind this one.
        constexpr float kRounding = 1e-5F;
        const float slack = kRounding * (1 + ray_.mOrigin.Abs().ReduceMax()) / distance_;
        UpdateEarlyOutFraction(std::min(GetEarlyOutFraction(), hit.mFraction * (1 + kRounding) + slack));
    }

    JPH::RayCast ray_;
    Vec3 direction_;
    float distance_;
    const JoltFilter& filter_;
    const JPH::Body* body_ = nullptr;
    JPH::RayCastResult nearest_;
};

class JoltOverlap final : private JPH::CollideShapeBodyCollector {
public:
    JoltOverlap(const Geometry& geometry, const BodyPose& pose, const JoltFilter& filter, std::vector<BodyId>& found)
        : shape_(make_shape(geometry, 0)), centre_(to_jolt(pose.position)),
          turn_(JPH::Mat44::sRotation(to_jolt(pose.rotation))),
          bounds_(shape_->GetWorldSpaceBounds(turn_.PostTranslated(centre_), JPH::Vec3::sOne())), filter_(filter),
          found_(found) {}

    void search(const JPH::BroadPhaseQuery& trees) { trees.CollideAABox(bounds_, *this, filter_); }

private:
    void AddHit(const JPH::BodyID& candidate) override {
        const JPH::Body* body = filter_.admit(candidate);
        if (!body || !body->GetWorldSpaceBounds().Overlaps(bounds_)) return; // The tree's bounds may be stale.
        JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> any;
        JPH::CollisionDispatch::sCollideShapeVsShape(shape_, body->GetShape(), JPH::Vec3::sOne(), JPH::Vec3::sOne(),
                                                     turn_, body->GetCenterOfMassTransform().PostTranslated(-centre_),
                                                     {}, {}, {}, any);
        if (any.HadHit()) found_.push_back(candidate.GetIndex());
    }

    JPH::RefConst<JPH::Shape> shape_;
    JPH::Vec3 centre_;
    JPH::Mat44 turn_;
    JPH::AABox bounds_;
    const JoltFilter& filter_;
    std::vector<BodyId>& found_;
};

} // namespace tutti::physics
