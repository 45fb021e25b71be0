// The scenes as one would write them on Jolt alone, with its own thread pool and without its locks. The bodies have
// the settings that tutti gives them.
#include "physics/scene.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace tutti::bench {
namespace {

struct Started {
    Started() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    }
};

struct OneLayer final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter, JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override { return JPH::BroadPhaseLayer(0); }
};

JPH::Vec3 jolt_place_of(int index) { return {place_of(index).x, place_of(index).y, 0}; }

struct Balls : Started {
    Balls(const ServerTrial& trial, JPH::EActivation activation)
        : jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, std::max(trial.workers - 1, 0)) {
        system.Init(trial.count, 0, trial.count, trial.count, layer, layer, layer);
        system.SetGravity(JPH::Vec3::sZero());
        JPH::BodyCreationSettings settings(new JPH::SphereShape(0.5F), {}, JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Dynamic, 0);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = 1;
        settings.mLinearDamping = 0;
        settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
        if (activation == JPH::EActivation::Activate) settings.mLinearVelocity = {1, 0, 0};
        for (int index = 0; index < trial.count; ++index) {
            settings.mPosition = jolt_place_of(index);
            bodies.push_back(system.GetBodyInterfaceNoLock().CreateBody(settings));
            system.GetBodyInterfaceNoLock().AddBody(bodies.back()->GetID(), activation);
        }
        system.OptimizeBroadPhase();
    }

    void step() { system.Update(static_cast<float>(kDelta), 1, &scratch, &jobs); }

    OneLayer layer;
    JPH::TempAllocatorImpl scratch{64U << 20U};
    JPH::JobSystemThreadPool jobs;
    JPH::PhysicsSystem system;
    std::vector<JPH::Body*> bodies;
};

} // namespace

Figures push_on_jolt(const ServerTrial& trial) {
    Balls balls(trial, JPH::EActivation::Activate);
    const double time = time_frames([&] {
        for (JPH::Body* body : balls.bodies) {
            const JPH::Vec3 velocity = body->GetLinearVelocity();
            body->AddForce({-velocity.GetY(), velocity.GetX(), 0});
        }
        balls.step();
    });
    double sum = 0;
    for (int index = 0; index < trial.count; ++index)
        sum += (balls.bodies[index]->GetPosition() - jolt_place_of(index)).Length();
    return {{"time", time}, {"sum", sum}};
}

Figures cast_on_jolt(const ServerTrial& trial) {
    Balls balls(trial, JPH::EActivation::DontActivate);
    double sum = 0;
    const double time = time_frames([&] {
        sum = 0;
        for (int index = 0; index < kRaysAFrame; ++index) {
            const JPH::RRayCast ray(jolt_place_of(index) + JPH::Vec3(0.25F, 0, 5), {0, 0, -10});
            JPH::RayCastResult hit;
            if (!balls.system.GetNarrowPhaseQueryNoLock().CastRay(ray, hit)) continue;
            const JPH::Vec3 point = ray.GetPointOnRay(hit.mFraction);
            const JPH::Vec3 normal =
                balls.bodies[hit.mBodyID.GetIndex()]->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point);
            sum += hit.mFraction * 10.0 + point.GetZ() + normal.GetX();
        }
    });
    return {{"time", time}, {"sum", sum}};
}

} // namespace tutti::bench
