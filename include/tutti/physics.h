// Rigid bodies and areas. A host turns them on with `tutti::add_physics(runtime.types())`.
#pragma once

#include <tutti/module.h>
#include <tutti/physics_engine.h>

namespace tutti {

namespace physics {
class Space;
struct Types;
} // namespace physics

/// Registers RigidBody, StaticBody, Area and the module Physics. Without an engine it does nothing.
void add_physics(Registry& types, const EngineFactory& engine = jolt_engine());

/// What the three node types share. All their functions are local, and throw Error for a value beyond the limits. A
/// change can be read back at once, and reaches the simulator after the frame's ticks or with the next step.
///
/// Move a body, or a node above one, with `set_position` and its like: an assignment to the member goes unnoticed.
class Body : public Node3D {
public:
    Shape shape() const { return shape_; }
    float radius() const { return radius_; }
    Vec3 size() const { return size_; }
    float friction() const { return friction_; }
    float restitution() const { return restitution_; }
    std::uint32_t layer() const { return layer_; }
    std::uint32_t mask() const { return mask_; }

    void set_shape(Shape shape) { reform(shape_, shape); }
    void set_radius(float radius);
    void set_size(Vec3 size);
    void set_friction(float friction);
    void set_restitution(float restitution);
    void set_layer(std::uint32_t layer) { reform(layer_, layer); }
    void set_mask(std::uint32_t mask) { reform(mask_, mask); }

private:
    friend class Area;
    friend class RigidBody;
    friend class StaticBody;
    friend class physics::Space;
    friend struct physics::Types;

    /// What the simulator has yet to hear of.
    enum Change : std::uint8_t { Pushed = 1, Driven = 2, Woken = 4, Moved = 8, Reformed = 16 };

    explicit Body(BodyKind kind) : kind_(kind), sleeping_(kind == BodyKind::Static) {}
    void note(unsigned changes);
    /// Like `note`, for a change that wakes the body if it is being simulated.
    void stir(unsigned changes);
    template <class T>
    void reform(T& member, T value) {
        if (std::exchange(member, value) != value) stir(Reformed);
    }

    // What each step touches comes first, and ends with the node's second cache line.
    BodyId body_id_ = 0; ///< 0 while it is not being simulated.
    std::uint8_t changes_ = 0;
    std::uint8_t lane_ = 0;
    BodyKind kind_;
    bool sleeping_;
    physics::Space* space_ = nullptr; ///< Set from `load` to `destroy`.
    Vec3 velocity_{0}, angular_velocity_{0}, force_{0};
    bool has_frame_ = false; ///< Its transform is not also its world transform.
    bool carries_ = false;   ///< A body is below it, or has been.
    bool is_active_ = false;
    bool was_refused_ = false;
    Shape shape_ = Shape::Sphere;
    float mass_ = 1;

    float radius_ = 0.5F;
    Vec3 size_{1};
    float friction_ = 0.5F, restitution_ = 0;
    std::uint32_t layer_ = 1, mask_ = ~0U;
};

class StaticBody : public Body {
public:
    StaticBody() : Body(BodyKind::Static) {}
};

class Area : public Body {
public:
    Area() : Body(BodyKind::Area) {}
};

/// Velocities, forces and impulses are in the world's space.
class RigidBody : public Body {
public:
    RigidBody() : Body(BodyKind::Dynamic) {}

    Vec3 velocity() const { return velocity_; }
    Vec3 angular_velocity() const { return angular_velocity_; }
    float mass() const { return mass_; }
    bool kinematic() const { return kind_ == BodyKind::Kinematic; }
    bool sleeping() const { return sleeping_; }

    void set_velocity(Vec3 velocity) { drive(velocity_, velocity); }
    void set_angular_velocity(Vec3 velocity) { drive(angular_velocity_, velocity); }
    void set_mass(float mass);
    /// A body that is being simulated stops when it is made kinematic.
    void set_kinematic(bool kinematic);
    void set_sleeping(bool sleeping) { sleeping ? sleep() : wake(); }

    /// Acts for as long as `World::delta` now is, so its effect does not depend on the frame rate.
    void add_force(Vec3 force);
    void add_impulse(Vec3 impulse);
    /// Stops it, and drops the forces that have yet to act.
    void sleep();
    void wake();

private:
    void drive(Vec3& member, Vec3 velocity);
};

struct QueryFilter {
    std::uint32_t mask = ~0U; ///< Only bodies whose layer has one of these bits.
    NodeId ignore;
};

struct RayHit {
    NodeId node;
    Vec3 point{0}, normal{0};
    float distance = 0;
};

/// A world's physics: `world.module<Physics>()`. Queries may be made from any function of any lane, and see the
/// bodies, but not the areas, as the simulator last had them.
class Physics final : public Module {
public:
    Physics(const ModuleSetup& setup, const EngineFactory& engine);
    ~Physics() override;

    std::optional<RayHit> raycast(Vec3 origin, Vec3 direction, float distance, QueryFilter filter = {}) const;
    /// In uid order.
    std::vector<Node*> overlap_sphere(Vec3 centre, float radius, QueryFilter filter = {}) const;
    std::vector<Node*> overlap_box(Vec3 centre, Vec3 size, QueryFilter filter = {}) const;

private:
    friend struct physics::Types;

    void after_ticks(int steps) override;
    void step(double seconds) override;
    void reparented(Node& node) override;
    void moving(Node3D& node, const Transform& to) override;
    std::vector<Node*> overlap(const Geometry& geometry, Vec3 centre, QueryFilter filter) const;

    const std::unique_ptr<physics::Space> space_;
};

} // namespace tutti
