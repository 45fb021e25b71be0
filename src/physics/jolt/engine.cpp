// Jolt Physics as a PhysicsEngine. Nothing else runs while it is changed, so it is used without its locks.
#include "core/scoped.h"
#include "physics/jolt/jobs.h"
#include "physics/jolt/queries.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyActivationListener.h>
#include <Jolt/RegisterTypes.h>

namespace tutti::physics {
namespace {

constexpr float kRoundingOfBoxes = 0.05F;

/// Jolt's tables are global. A host that uses Jolt itself has filled them already.
void start_jolt() {
    static std::once_flag once;
    std::call_once(once, [] {
        if (JPH::Factory::sInstance) return;
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    });
}

JPH::uint contacts_for(std::uint32_t room) {
    return std::min(4 * room, JPH::PhysicsSystem::cMaxContactConstraintsLimit);
}

/// Only the part that a step uses is ever touched.
JPH::uint scratch_bytes_for(std::uint32_t room) {
    constexpr std::size_t kBytesOfAContact = 1024;
    return std::min<std::size_t>(contacts_for(room) * kBytesOfAContact, std::numeric_limits<JPH::uint>::max());
}

class JoltEngine final : public PhysicsEngine, private JPH::ContactListener, private JPH::BodyActivationListener {
public:
    explicit JoltEngine(const EngineSetup& setup)
        : room_(setup.room), jobs_(setup.workers), scratch_(scratch_bytes_for(setup.room)) {
        // Twice the bodies, for the spare nodes that this gives the trees. Pairs are cheap, and with many to spare it
        // is the count of contacts that runs out first, which unlike the pairs' memory does not depend on threads.
        system_.Init(2 * room_, 1, 8 * contacts_for(room_), contacts_for(room_), layers_, layers_, layers_);
        system_.SetGravity(to_jolt(setup.gravity));
        system_.SetContactListener(this);
        system_.SetBodyActivationListener(this);
    }

    void add(BodyId id, const BodyForm& form, const BodyState& state) override {
        if (!shape_ || form.geometry != geometry_) shape_ = make_shape(geometry_ = form.geometry, kRoundingOfBoxes);
        if (id >= bodies_.size()) bodies_.resize(id + 1), lives_.resize(id + 1);
        Life& life = lives_[id];
        if (std::exchange(life.first_step, steps_) != steps_) ++life.sequence;

        JPH::Body* body = bodies_[id] =
            interface().CreateBodyWithID(JPH::BodyID(id, life.sequence), settings_of(form, state.pose, shape_, masks_));
        added_.push_back(body->GetID());
        if (state.motion.sleeping || body->IsStatic()) return;
        set_velocities(*body, state.motion);
        awake_.push_back(body->GetID());
    }

    void commit() override {
        apply_pushes();
        if (added_.empty()) return;
        const int count = static_cast<int>(added_.size());
        interface().AddBodiesFinalize(added_.data(), count, interface().AddBodiesPrepare(added_.data(), count),
                                      JPH::EActivation::DontActivate);
        interface().ActivateBodies(awake_.data(), static_cast<int>(awake_.size()));
        // Only a step frees the nodes of the trees, and a game that is paused makes none.
        if (added_since_step_ > room_ / 4) {
            system_.OptimizeBroadPhase();
            added_since_step_ = 0;
        }
        added_since_step_ += added_.size();
        added_.clear();
        awake_.clear();
    }

    void remove(BodyId id) override {
        const JPH::BodyID body = std::exchange(bodies_[id], nullptr)->GetID();
        interface().RemoveBody(body);
        interface().DestroyBody(body);
    }

    void place(BodyId id, const BodyPose& pose) override {
        interface().SetPositionAndRotation(bodies_[id]->GetID(), to_jolt(pose.position), to_jolt(pose.rotation),
                                           JPH::EActivation::DontActivate);
    }

    void drive(BodyId id, const BodyMotion& motion) override {
        JPH::Body& body = *bodies_[id];
        if (motion.sleeping) return interface().DeactivateBody(body.GetID());
        set_velocities(body, motion);
        interface().ActivateBody(body.GetID());
    }

    void push(BodyId id, Vec3 force) override { pushes_.emplace_back(bodies_[id], force); }

    bool step(float seconds, StepReport& report) override {
        const Scoped reporting(report_, &report);
        jobs_.prepare(system_.GetNumActiveBodies(JPH::EBodyType::RigidBody));
        const JPH::EPhysicsUpdateError error = system_.Update(seconds, 1, &scratch_, &jobs_);
        const std::span awake(system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                              system_.GetNumActiveBodies(JPH::EBodyType::RigidBody));
        for (const JPH::BodyID body : awake) report.moved.push_back(body.GetIndex());
        ++steps_;
        added_since_step_ = 0;
        return error == JPH::EPhysicsUpdateError::None;
    }

    BodyState state(BodyId id) const override {
        const JPH::Body& body = *bodies_[id]; // Each shape has its centre of mass at its origin.
        return {{from_jolt(body.GetCenterOfMassPosition()), from_jolt(body.GetRotation())},
                {from_jolt(body.GetLinearVelocity()), from_jolt(body.GetAngularVelocity()), !body.IsActive()}};
    }

    std::optional<BodyHit> raycast(Vec3 origin, Vec3 direction, float distance,
                                   const BodyFilter& filter) const override {
        return JoltRay(origin, direction, distance, {bodies_, filter}).cast(system_.GetBroadPhaseQuery());
    }

    void overlap(const Geometry& geometry, const BodyPose& pose, const BodyFilter& filter,
                 std::vector<BodyId>& found) const override {
        JoltOverlap(geometry, pose, {bodies_, filter}, found).search(system_.GetBroadPhaseQuery());
    }

private:
    /// Tells a body from the last one of its id that a step has seen, whose contacts Jolt still remembers.
    struct Life {
        std::uint64_t first_step = 0;
        JPH::uint8 sequence = 0;
    };

    JPH::BodyInterface& interface() { return system_.GetBodyInterfaceNoLock(); }

    /// In a loop of their own, the waits for the bodies' memory overlap.
    void apply_pushes() {
        constexpr float kSquareOfSlow = 0.01F;
        for (const auto& [body, force] : pushes_) {
            // Loading what has just been stored would stall, and mostly there is nothing to replace.
            if (body->GetAccumulatedForce() != JPH::Vec3::sZero()) body->ResetForce();
            body->AddForce(to_jolt(force));
            // Or a weak force would never get it going.
            if (body->GetLinearVelocity().LengthSq() < kSquareOfSlow) body->ResetSleepTimer();
        }
        pushes_.clear();
    }

    static void set_velocities(JPH::Body& body, const BodyMotion& motion) {
        body.SetLinearVelocityClamped(to_jolt(motion.velocity));
        body.SetAngularVelocityClamped(to_jolt(motion.angular_velocity));
    }

    // Jolt calls these from its jobs.

    void OnContactAdded(const JPH::Body& one, const JPH::Body& other, const JPH::ContactManifold&,
                        JPH::ContactSettings&) override {
        note(report_->began, one.GetID(), other.GetID());
    }

    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override {
        if (exists(pair.GetBody1ID()) && exists(pair.GetBody2ID()))
            note(report_->ended, pair.GetBody1ID(), pair.GetBody2ID());
    }

    void OnBodyActivated(const JPH::BodyID&, JPH::uint64) override {}
    void OnBodyDeactivated(const JPH::BodyID& body, JPH::uint64) override {
        const std::lock_guard lock(report_lock_);
        if (report_) report_->moved.push_back(body.GetIndex());
    }

    bool exists(JPH::BodyID id) const { return bodies_[id.GetIndex()] && bodies_[id.GetIndex()]->GetID() == id; }

    void note(std::vector<BodyPair>& pairs, JPH::BodyID one, JPH::BodyID other) {
        const std::lock_guard lock(report_lock_);
        pairs.emplace_back(std::minmax({one.GetIndex(), other.GetIndex()}));
    }

    const std::uint32_t room_;
    JoltLayers layers_;
    JoltMasks masks_;
    JoltJobs jobs_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    JPH::PhysicsSystem system_;

    std::vector<JPH::Body*> bodies_; ///< By id, like the next.
    std::vector<Life> lives_;
    std::uint64_t steps_ = 1;
    std::vector<JPH::BodyID> added_, awake_; ///< Since the last commit.
    std::vector<std::pair<JPH::Body*, Vec3>> pushes_;
    std::size_t added_since_step_ = 0;
    Geometry geometry_; ///< Bodies that are alike mostly come together, and then share a shape.
    JPH::RefConst<JPH::Shape> shape_;
    StepReport* report_ = nullptr; ///< Set during a step.
    SpinLock report_lock_;
};

} // namespace
} // namespace tutti::physics

tutti::EngineFactory tutti::jolt_engine() {
    return [](const EngineSetup& setup) {
        physics::start_jolt();
        return std::make_unique<physics::JoltEngine>(setup);
    };
}
