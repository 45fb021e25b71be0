// What tutti's physics asks of a simulator. Jolt is one; an engine can give `add_physics` its own.
//
// The simulator knows no nodes. All that it is given is in the world's space, finite and within the limits that the
// docs state, and comes in the same order on every run. This header compiles without run-time type information.
#pragma once

#include <tutti/value.h>
#include <tutti/workers.h>

#include <optional>

namespace tutti {

/// From 1 to less than `EngineSetup::room`. One that was removed may be added again at once.
using BodyId = std::uint32_t;

enum class Shape : std::uint8_t { Sphere, Box, Capsule };

struct Geometry {
    Shape shape = Shape::Sphere;
    float radius = 0; ///< Of a sphere or capsule.
    Vec3 size{0};     ///< A box's full extents. A capsule lies along Z, and `size.z` is its whole height.

    bool operator==(const Geometry&) const = default;
};

enum class BodyKind : std::uint8_t {
    Static,
    Kinematic, ///< Moves at the velocity that it is given, and nothing pushes it.
    Dynamic,
    Area, ///< Is in contact with the dynamic and kinematic bodies inside it, but neither stops nor wakes them.
};

struct BodyForm {
    BodyKind kind = BodyKind::Static;
    Geometry geometry;
    float mass = 1, friction = 0, restitution = 0;
    std::uint32_t layer = 1, mask = ~0U; ///< Two bodies meet if each one's mask has a bit of the other's layer.

    bool operator==(const BodyForm&) const = default;
};

struct BodyPose {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
};

struct BodyMotion {
    Vec3 velocity{0}, angular_velocity{0};
    bool sleeping = false; ///< A static body always is. An area that is awake must also notice those that are not.
};

struct BodyState {
    BodyPose pose;
    BodyMotion motion;
};

/// The lower id first.
using BodyPair = std::pair<BodyId, BodyId>;

/// What a step did, each list in any order.
struct StepReport {
    std::vector<BodyId> moved;   ///< At least the dynamic bodies that were awake in any part of it, each once.
    std::vector<BodyPair> began; ///< A contact may be reported again.
    /// Not those of bodies that were removed. A simulator may end a contact when both its bodies are asleep, if it
    /// begins it again when one wakes.
    std::vector<BodyPair> ended;
};

struct BodyFilter {
    std::uint32_t mask = ~0U;
    BodyId ignore = 0;
    /// Wants the sleeping bodies and areas that are not static. Otherwise, all bodies but areas.
    bool sleepers = false;
};

struct BodyHit {
    BodyId body = 0;
    float distance = 0;
    Vec3 normal{0};
};

/// The functions that are const are called from many threads at once, though never during one of the others.
class PhysicsEngine {
public:
    virtual ~PhysicsEngine() = default;

    /// Until the next `commit`, the body gets no call but `push`, and queries need not see it.
    virtual void add(BodyId body, const BodyForm& form, const BodyState& state) = 0;
    virtual void commit() = 0;
    /// This and `place` wake nobody.
    virtual void remove(BodyId body) = 0;
    virtual void place(BodyId body, const BodyPose& pose) = 0;
    virtual void drive(BodyId body, const BodyMotion& motion) = 0;
    /// Replaces the force on a dynamic body, which lasts for the next step.
    virtual void push(BodyId body, Vec3 force) = 0;

    /// Fills in an empty report. Returns false if it had no room for all contacts: the step is then made again, by a
    /// new simulator with more room.
    virtual bool step(float seconds, StepReport& report) = 0;

    virtual BodyState state(BodyId body) const = 0;
    /// The nearest hit, and of several the lowest id. `direction` has length 1.
    virtual std::optional<BodyHit> raycast(Vec3 origin, Vec3 direction, float distance,
                                           const BodyFilter& filter) const = 0;
    /// Appends each body once, in any order.
    virtual void overlap(const Geometry& geometry, const BodyPose& pose, const BodyFilter& filter,
                         std::vector<BodyId>& found) const = 0;
};

struct EngineSetup {
    Vec3 gravity{0};
    /// How many bodies it must hold. A world that outgrows this gets a new simulator.
    std::uint32_t room = 0;
    Workers& workers;
};

/// Called for each world, when its first body starts. Worlds on different threads may call it at once.
using EngineFactory = std::function<std::unique_ptr<PhysicsEngine>(const EngineSetup&)>;

/// Empty in a build without Jolt.
EngineFactory jolt_engine();

} // namespace tutti
