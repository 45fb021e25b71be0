// Keeps one world's body nodes and its simulator in agreement.
//
// Nothing here looks at every body. Requests arrive on a list for each lane, moved parents on another, and a step
// reports who moved in it. So a body that sleeps is never visited.
#pragma once

#include "core/cache_line.h"
#include "core/slots.h"
#include "physics/contacts.h"

#include <tutti/physics.h>

#include <mutex>

namespace tutti::physics {

class Space {
public:
    Space(const ModuleSetup& setup, EngineFactory make_engine);

    // From any lane, for its own nodes.
    void enqueue(const Body& body) { lanes_[body.lane_].changed.push_back(body.id().slot); }
    static void set_active(Body& body, bool active);
    void moving(Node3D& node, const Transform& to);
    /// How many fixed steps long the present delta is.
    float steps_in_delta() const { return static_cast<float>(world_.delta() * rate_); }

    // From any lane.
    /// Null until the first body starts.
    const PhysicsEngine* engine() const { return engine_.get(); }
    Body& body(BodyId id) const { return *bodies_[id]; }
    NodeId node_of(BodyId id) const { return nodes_[id]; }
    /// 0 unless the node is a body that is being simulated.
    BodyId id_of(NodeId node) const;

    // These need the world to themselves.
    void adopt(Body& body);
    void release(Body& body);
    void reparented(Node& node);
    /// A kinematic body that has been moved gets there in `steps` steps.
    void apply_requests(int steps);
    void step(float seconds);

private:
    static constexpr std::uint32_t kMostRoom = 1U << 22U;

    /// A pass over many bodies asks for their memory this many turns early, or it would spend most of its time waiting.
    static constexpr std::size_t kLookahead = 12;
    static void prefetch(const Body* body) {
        if (!body) return;
        __builtin_prefetch(&body->position);
        __builtin_prefetch(&body->force_);
    }

    /// What is known of a node that is a body or lies above one.
    struct Entry {
        NodeId node; ///< The rest is stale unless this is the node that has the slot now.
        Body* body = nullptr;
        bool is_above = false;
        bool has_moved = false;
        bool was_put = false; ///< A body got a new position or parent since the last batch.
    };
    struct alignas(kCacheLine) LaneRequests {
        std::vector<std::uint32_t> changed; ///< The slots of bodies.
        std::vector<NodeId> moved;          ///< Nodes above bodies.
    };
    /// What the simulator was last told of a body.
    struct Record {
        BodyForm form;
        Transform frame; ///< The world transform of its parent, as `frame_of` gives it.
        BodyPose pose;   ///< Where a body that is not dynamic is, or is gliding to.
        int glide_steps = 0;
        bool is_displaced = false; ///< It was added or placed since the last step.
        bool is_newly_awake = false;
        std::uint64_t batch = 0; ///< The last in which it was changed or followed.
    };
    /// A place where something came or went, so that those who sleep there must look again.
    struct Disturbance {
        Geometry geometry;
        BodyPose pose;
        bool only_areas = false;
    };
    class IdSet {
    public:
        bool has(BodyId id) const { return id < is_in_.size() && is_in_[id]; }
        void add(BodyId id);
        /// Keeps those for which `visit(id)` is true.
        template <class Visit>
        void keep_if(const Visit& visit) {
            std::erase_if(ids_, [&](BodyId id) { return !(is_in_[id] = visit(id)); });
        }

    private:
        std::vector<BodyId> ids_;
        std::vector<bool> is_in_;
    };

    // The tree: space_tree.cpp.
    static Transform frame_of(const Body& body);
    Entry* find(NodeId node);
    Entry& entry_for(const Node& node);
    void watch_above(const Node& node);
    template <class Visit>
    void for_each_body_below(const Node& top, const Visit& visit);
    void follow_moved_parents(int steps);
    bool rides_a_glide(const Body& body, int steps);
    void leave_in_place(Body& body);
    void follow_carriers();
    void write_pose(Body& body, const BodyPose& pose) const;

    // Requests: space_requests.cpp.
    void apply(Body& body, int steps);
    bool apply_form_and_pose(Body& body, unsigned changes, int steps);
    void insert(Body& body, const BodyForm& form, const Transform& frame, const BodyPose& pose);
    void hand_over(const Body& body, const BodyPose& pose);
    bool can_glide(const Body& body, Vec3 to, int steps) const;
    void move(Body& body, const BodyPose& pose, int steps);
    void withdraw(Body& body);
    void note_arrival(const Body& body);
    void note_departure(const Body& body);
    void note_awake(const Body& body);
    void wake_disturbed();
    void rebuild(std::uint32_t room, bool is_spoiled);

    // The step: space_step.cpp.
    bool simulate(float seconds);
    void steer_guided(float seconds);
    void settle_guided(float seconds);
    void follow_contacts();
    void announce(BodyPair pair, bool began) const;
    void read_back();
    void read_back(BodyId id);

    World& world_;
    Workers& workers_;
    const Vec3 gravity_;
    const double rate_;
    const EngineFactory make_engine_;
    std::unique_ptr<PhysicsEngine> engine_;
    std::uint32_t room_ = 0;

    std::vector<Entry> entries_; ///< By slot.
    std::size_t body_count_ = 0; ///< Those that are disabled included.
    std::vector<LaneRequests> lanes_;
    std::uint64_t batch_ = 0;

    Slab<Body*> bodies_;        ///< By id, like the next two.
    std::vector<NodeId> nodes_; ///< Spares a ray the visit to its node.
    std::vector<Record> records_;
    Contacts contacts_;
    IdSet guided_;  ///< The kinematic bodies and areas that are awake.
    IdSet stirred_; ///< Those whose resting contacts the next step must confirm.
    std::vector<Disturbance> disturbances_;
    std::vector<BodyId> carriers_; ///< Those that this step has moved, with bodies below them.
    std::mutex read_back_mutex_;
    StepReport report_;
    std::vector<BodyId> found_;
};

} // namespace tutti::physics
