// The module, and its types as scripts and scene files see them.
#include "physics/limits.h"
#include "physics/space.h"

#include <algorithm>

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace tutti {

using namespace physics;

namespace {

constexpr float kLongestRay = 1e8F;
/// In the order of Shape.
constexpr std::array<std::string_view, 3> kShapeNames{"sphere", "box", "capsule"};

Shape shape_named(std::string_view name) {
    const auto* const found = std::ranges::find(kShapeNames, name);
    if (found == kShapeNames.end()) throw Error(fmt::format(R"(must be "sphere", "box" or "capsule", not "{}")", name));
    return static_cast<Shape>(found - kShapeNames.begin());
}

} // namespace

Physics::Physics(const ModuleSetup& setup, const EngineFactory& engine)
    : space_(std::make_unique<Space>(setup, engine)) {}
Physics::~Physics() = default;

void Physics::after_ticks(int steps) { space_->apply_requests(steps); }
void Physics::step(double seconds) { space_->step(static_cast<float>(seconds)); }
void Physics::reparented(Node& node) { space_->reparented(node); }
void Physics::moving(Node3D& node, const Transform& to) { space_->moving(node, to); }

std::optional<RayHit> Physics::raycast(Vec3 origin, Vec3 direction, float distance, QueryFilter filter) const {
    within(kCoordinates, origin, "a ray's origin");
    const float length = glm::length(within(kCoordinates, direction, "a ray's direction"));
    if (length == 0) throw Error("a ray's direction must not be zero");
    distance = std::min(within({0, std::numeric_limits<float>::infinity()}, distance, "a ray's distance"), kLongestRay);
    std::optional<RayHit> result; // Filled in place: a copy would have to wait for each of its small stores.
    if (!space_->engine()) return result;

    if (length != 1) direction /= length;
    const auto hit =
        space_->engine()->raycast(origin, direction, distance, {filter.mask, space_->id_of(filter.ignore)});
    if (!hit) return result;
    result.emplace().node = space_->node_of(hit->body);
    result->point = origin + direction * hit->distance;
    result->normal = hit->normal;
    result->distance = hit->distance;
    return result;
}

std::vector<Node*> Physics::overlap_sphere(Vec3 centre, float radius, QueryFilter filter) const {
    return overlap({Shape::Sphere, within(kSizes, radius, "the radius")}, centre, filter);
}

std::vector<Node*> Physics::overlap_box(Vec3 centre, Vec3 size, QueryFilter filter) const {
    return overlap({.shape = Shape::Box, .size = within(kSizes, size, "the size")}, centre, filter);
}

std::vector<Node*> Physics::overlap(const Geometry& geometry, Vec3 centre, QueryFilter filter) const {
    within(kCoordinates, centre, "the centre");
    std::vector<BodyId> found;
    if (space_->engine())
        space_->engine()->overlap(geometry, {centre}, {filter.mask, space_->id_of(filter.ignore)}, found);
    std::vector<Node*> nodes;
    nodes.reserve(found.size());
    for (const BodyId id : found) nodes.push_back(&space_->body(id));
    std::ranges::sort(nodes, {}, &Node::uid);
    return nodes;
}

struct physics::Types {
    static Space& space_of(const Body& body) { return *body.world().module<Physics>().space_; }

    // clang-format off
    template <class T>
    static TypeBuilder<T, Node> add_body(Registry& types, std::string name, std::string description) {
        return types.node<T, Node3D>(std::move(name)).describe(std::move(description)).watched()
            .on(Phase::Load, [](Body& body) { space_of(body).adopt(body); }).reach(Reach::Structure)
            .on(Phase::OnEnable, [](Body& body) { Space::set_active(body, true); }).local()
            .on(Phase::OnDisable, [](Body& body) { Space::set_active(body, false); }).local()
            .on(Phase::Destroy, [](Body& body) { space_of(body).release(body); }).reach(Reach::Structure)
            .group("Shape")
            .property("shape", [](const Body& body) { return kShapeNames[static_cast<std::size_t>(body.shape())]; },
                      [](Body& body, std::string_view shape) { body.set_shape(shape_named(shape)); }).local()
                .describe(R"("sphere", "box" or "capsule".)")
            .field("radius", &Body::radius_, &Body::set_radius).describe("Of a sphere or capsule.")
            .field("size", &Body::size_, &Body::set_size)
                .describe("A box's full extents. A capsule lies along Z, and size.z is its whole height.")
            .group("Contact")
            .field("friction", &Body::friction_, &Body::set_friction)
            .field("restitution", &Body::restitution_, &Body::set_restitution)
                .describe("From 0, for no bounce, to 1.")
            .field("layer", &Body::layer_, &Body::set_layer).describe("The bits of the layers that it is on.")
            .field("mask", &Body::mask_, &Body::set_mask).describe("The bits of the layers that it meets.");
    }

    static void add(Registry& types, const EngineFactory& engine) {
        types.record<QueryFilter>("QueryFilter")
            .field("mask", &QueryFilter::mask).describe("Only bodies whose layer has one of these bits.")
            .field("ignore", &QueryFilter::ignore);
        types.record<RayHit>("RayHit")
            .field("node", &RayHit::node)
            .field("point", &RayHit::point)
            .field("normal", &RayHit::normal)
            .field("distance", &RayHit::distance);
        types.module<Physics>("Physics", engine).describe("Asks about the bodies as of the last step. It never waits.")
            .method("raycast", &Physics::raycast).reach(Reach::Tree)
                .describe("The first body along a ray from an origin, in a direction, up to a distance; or nil.")
            .method("overlapSphere", &Physics::overlap_sphere).reach(Reach::Tree)
                .describe("The bodies that reach into a sphere of a centre and a radius, in uid order.")
            .method("overlapBox", &Physics::overlap_box).reach(Reach::Tree)
                .describe("The bodies that reach into a box of a centre and a size, in uid order.");

        add_body<StaticBody>(types, "StaticBody", "A solid that only scripts move.");
        add_body<Area>(types, "Area", "Emits entered and exited for the rigid bodies that pass through it.");
        add_body<RigidBody>(types, "RigidBody", "A solid that falls and collides.")
            .group("Motion")
            .field("mass", &Body::mass_, &RigidBody::set_mass).describe("In kilograms.")
            .property("kinematic", &RigidBody::kinematic, &RigidBody::set_kinematic).local()
                .describe("It goes only where it is put or sent, and pushes what is in its way.")
            .field("velocity", &Body::velocity_, &RigidBody::set_velocity).describe("In metres a second.")
            .field("angular_velocity", &Body::angular_velocity_, &RigidBody::set_angular_velocity)
                .describe("An axis, as long as the radians a second about it.")
            .field("sleeping", &Body::sleeping_, &RigidBody::set_sleeping)
            .method("addForce", &RigidBody::add_force).local().describe("Pushes with newtons, for Time.delta().")
            .method("addImpulse", &RigidBody::add_impulse).local()
                .describe("Changes the velocity at once, by the impulse over the mass.")
            .method("sleep", &RigidBody::sleep).local().describe("Stops the body until something wakes it.")
            .method("wake", &RigidBody::wake).local();
    }
    // clang-format on
};

void add_physics(Registry& types, const EngineFactory& engine) {
    if (engine) Types::add(types, engine);
}

} // namespace tutti
