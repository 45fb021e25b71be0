// Modules, and what script files cannot show of physics.
#include "support/project.h"
#include "support/seeds.h"

#include <tutti/physics.h>

#include <map>
#include <random>
#include <set>
#include <thread>

#include <gmock/gmock.h>

namespace tutti::test {
namespace {

using testing::HasSubstr;

void run(World& world, int frames) {
    for (int frame = 0; frame < frames; ++frame) world.step(1.0 / 60);
}

struct Gust {
    Vec3 direction{1, 0, 0};
    int strength = 2;
};

class Wind final : public Module {
public:
    Wind(const ModuleSetup&, float speed) : speed_(speed) {}

    Gust stronger(Gust gust) const { return {gust.direction * speed_, gust.strength + 1}; }
    std::string describe(const Gust& gust) const { return "force " + std::to_string(gust.strength); }
    void rise(float more) { speed_ += more; }
    void after_ticks(int steps) override { calls += std::to_string(steps) + ":"; }
    void step(double) override { calls += "s"; }

    std::string calls;

private:
    float speed_;
};

TEST(Modules, AreGlobalTablesWithAStateForEachWorld) {
    const Project project{{"scenes/main.toml", scene_with("main.lua")}, {"main.lua", R"(
        local M = {}
        function M:tick()
            Wind.rise(1)
            local gust = Wind.stronger({ strength = 6 })
            print(gust.direction.x, gust.strength, Wind.describe(gust), Wind.describe())
        end
        return M)"}};
    Runtime runtime(project.options(2));
    runtime.types().record<Gust>("Gust").field("direction", &Gust::direction).field("strength", &Gust::strength);
    // clang-format off
    runtime.types().module<Wind>("Wind", 10.0F)
        .method("stronger", &Wind::stronger).reach(Reach::Tree)
        .method("describe", &Wind::describe).reach(Reach::Tree)
        .method("rise", &Wind::rise);
    // clang-format on
    Log log;
    const auto first = runtime.load(log.options());
    const auto second = runtime.load(log.options());
    for (const double steps : {2.0, 0.5, 100.0}) first->step(steps / 60);
    second->step(0);

    ASSERT_EQ(log.lines.size(), 4) << log.text();
    EXPECT_EQ(log.lines[2].text, "13\t7\tforce 7\tforce 2");
    EXPECT_EQ(log.lines[3].text, "11\t7\tforce 7\tforce 2");
    EXPECT_EQ(first->module<Wind>().calls, "2:ss0:15:" + std::string(15, 's'));
    EXPECT_EQ(second->module<Wind>().calls, "0:");
}

TEST(Physics, SaysHowToTurnItOnWhenItIsOff) {
    const Project project{{"scenes/main.toml", scene_with("main.lua")},
                          {"scenes/ball.toml", "[[node]]\nname = 'ball'\ntype = 'RigidBody'"},
                          {"main.lua", "return { init = function() Physics.raycast() end }"}};
    Runtime runtime(project.options());
    add_physics(runtime.types(), {});
    const auto advice = testing::AllOf(HasSubstr("physics, which is off"), HasSubstr("micromamba"));
    EXPECT_THAT([&] { runtime.load({.scene = "scenes/ball.toml"}); },
                testing::ThrowsMessage<LoadError>(testing::AllOf(HasSubstr("ball.toml:3"), advice)));
    Log log;
    runtime.load(log.options());
    EXPECT_THAT(log.text(), advice);
}

/// Bodies drift, and nothing collides.
class Drift final : public PhysicsEngine {
public:
    explicit Drift(int& calls_about_bodies) : calls_(calls_about_bodies) {}

    void add(BodyId body, const BodyForm&, const BodyState& state) override { at(body) = state; }
    void commit() override {}
    void remove(BodyId body) override { bodies_.erase(body); }
    void place(BodyId body, const BodyPose& pose) override { at(body).pose = pose; }
    void drive(BodyId body, const BodyMotion& motion) override { at(body).motion = motion; }
    void push(BodyId, Vec3) override { ++calls_; }
    bool step(float seconds, StepReport& report) override {
        for (auto& [id, body] : bodies_) {
            if (body.motion.sleeping) continue;
            body.pose.position += body.motion.velocity * seconds;
            report.moved.push_back(id);
        }
        return true;
    }
    BodyState state(BodyId body) const override { return ++calls_, bodies_.at(body); }
    std::optional<BodyHit> raycast(Vec3, Vec3, float, const BodyFilter&) const override { return {}; }
    void overlap(const Geometry&, const BodyPose&, const BodyFilter&, std::vector<BodyId>&) const override {}

private:
    BodyState& at(BodyId body) { return ++calls_, bodies_[body]; }

    std::map<BodyId, BodyState> bodies_;
    int& calls_;
};

TEST(Physics, RunsOnAHostsEngineAndLeavesSleepersAlone) {
    const Project project{{"scenes/main.toml", "[[node]]\nname = 'level'\ntype = 'Node3D'\n[[node]]\nname = 'ball'\n"
                                               "type = 'RigidBody'\ncount = 50\nfields = { sleeping = true }"}};
    Runtime runtime(project.options());
    int calls = 0;
    add_physics(runtime.types(), [&](const EngineSetup&) { return std::make_unique<Drift>(calls); });
    const auto world = runtime.load();
    run(*world, 1);
    calls = 0;
    run(*world, 10);
    EXPECT_EQ(calls, 0);

    RigidBody& ball = *world->root()->find("ball_7")->as<RigidBody>();
    ball.set_position({0, 5, 0});
    ball.add_impulse({6, 0, 0});
    run(*world, 10);
    EXPECT_NEAR(ball.position.x, 1, 1e-5);
    EXPECT_EQ(ball.position.y, 5);
    EXPECT_LT(calls, 20);
}

class OnJolt : public testing::Test {
    void SetUp() override {
        if (!jolt_engine()) GTEST_SKIP() << "this build has no Jolt";
    }
};

constexpr const char* kPile = R"(
[[node]]
name = "level"
[[node]]
name = "floor"
type = "StaticBody"
fields = { shape = "box", size = [60, 60, 1], position = [0, 0, -0.5] }
[[node]]
name = "zone"
type = "Area"
fields = { radius = 3 }
[[node]]
name = "body"
type = "RigidBody"
count = 400
scripts = ["body.lua"]
)";

constexpr const char* kPileScript = R"(
local SHAPES = { "sphere", "box", "capsule" }
local M = { story = 0, seen = 0 }
function M:init()
    local place = self:uid()
    self.shape, self.size.z = SHAPES[place % 3 + 1], 1.2
    self.position = vec3(place % 7, place // 7 % 7, place // 49) * 1.3 + vec3(math.random() / 9 - 4, -4, 0.7)
    for _, signal in ipairs({ "contactBegan", "contactEnded", "entered", "exited" }) do
        self:connect(signal, self, "note")
    end
end
function M:note(other) self.story = (self.story * 31 + other:uid()) % 1000003 end
function M:tick()
    self:addForce(-self.position * 0.3 - self.velocity * 0.1)
    local hit = Physics.raycast(self.position, vec3(0, 0, -1), 3, { ignore = self })
    if hit then self.seen = self.seen + hit.distance + hit.node:uid() end
    local dice = math.random(2000)
    if dice == 1 then self:remove() end
    if dice == 2 then self:sleep() end
    if dice == 3 then self.mass = 5 end
    if dice > 1990 then
        for _, other in ipairs(Physics.overlapSphere(self.position, 1)) do
            if other.mass then other:addImpulse(vec3(0, 0, 2)) end
        end
    end
end
return M)";

TEST_F(OnJolt, PileOfScriptedBodiesIsTheSameForAnyWorkers) {
    const Project project{{"scenes/main.toml", kPile}, {"body.lua", kPileScript}};
    const auto play = [&](Runtime& runtime) {
        Log log;
        const auto world = runtime.load(log.options());
        run(*world, 100);
        EXPECT_EQ(world->stats().script_errors, 0) << log.text();
        EXPECT_NE(world->root()->children().back()->get("story"), Value(0));
        return dump_of(*world) + log.text();
    };
    std::vector<std::string> outcomes;
    for (const int workers : {0, 2, 5}) {
        Runtime runtime(project.options(workers));
        add_physics(runtime.types());
        std::string beside; // A second world, which competes for the pool.
        std::thread thread([&] { beside = workers == 5 ? play(runtime) : ""; });
        outcomes.push_back(play(runtime));
        thread.join();
        if (workers == 5) outcomes.push_back(beside);
    }
    for (const std::string& outcome : outcomes) EXPECT_TRUE(outcome == outcomes.front());
}

TEST_F(OnJolt, ReloadLeavesABodyInFlight) {
    const Project project{{"scenes/main.toml", scene_with("main.lua", "RigidBody")}, {"main.lua", "return {}"}};
    Runtime runtime(project.options());
    add_physics(runtime.types());
    const auto world = runtime.load();
    run(*world, 30);
    project.write("main.lua", "return { physicsTick = function(self) self:addForce(vec3(0, 0, 9.81)) end }");
    world->reload({"main.lua"});
    run(*world, 30);
    EXPECT_NEAR(world->root()->find("subject")->as<RigidBody>()->velocity().z, -9.81 / 2, 1e-3);
}

TEST_F(OnJolt, SiegeBringsDownTheWall) {
    Runtime runtime({.project = SOURCE_FOLDER "/examples/siege", .workers = 2});
    add_physics(runtime.types());
    Log log;
    const auto world = runtime.load(log.options());
    run(*world, 730);
    EXPECT_EQ(world->quit_code(), 0);
    EXPECT_EQ(world->stats().script_errors, 0) << log.text();
    for (const char* score : {"_hits", "_fallen", "_shots"}) EXPECT_GT(world->root()->get(score).number(), 0) << score;
}

/// Does random things to a small tree of bodies, and keeps the contacts that their signals tell of.
class Vandal {
public:
    Vandal(World& world, std::uint64_t seed) : world_(world), random_(seed) {}

    void act() {
        std::vector<Node*> nodes;
        for (Node* node = world_.root(); node; node = node->next_below(*world_.root())) nodes.push_back(node);
        auto& node = *nodes[roll(nodes.size())]->as<Node3D>();
        const Node& other = *nodes[roll(nodes.size())];
        auto* rigid = node.as<RigidBody>();
        const std::size_t action = &node == world_.root() ? 0 : roll(12);
        if (action < 2 && nodes.size() < 25) create(node);
        if (action == 2 && roll(3) == 0) node.remove();
        if (action == 3) node.set_enabled(roll(4) != 0);
        if (action == 4) node.set_position(point());
        if (action == 5) node.set_scale(Vec3(0.8F + 0.1F * roll(5)));
        if (action == 6 && !other.path().starts_with(node.path())) node.set_parent(other);
        if (action == 7 && rigid) rigid->set_kinematic(roll(2) == 0);
        if (action == 8 && rigid) rigid->set_velocity(point());
        if (action > 8 && rigid) rigid->set_sleeping(action > 9);
    }

    std::set<std::pair<NodeId, NodeId>> contacts;
    int signals = 0;

private:
    std::size_t roll(std::size_t sides) { return random_() % sides; }
    Vec3 point() { return Vec3{roll(100), roll(100), roll(100)} / 50.0F - 1.0F; }

    void create(Node& parent) {
        constexpr std::array kTypes{"RigidBody", "RigidBody", "RigidBody", "StaticBody", "Area", "Node3D"};
        const std::string name = std::to_string(++made_) + "_";
        Node& node = parent.create(kTypes[roll(kTypes.size())], {.entries{{"name", name}, {"position", point()}}});
        for (const std::string signal : {"contactBegan", "entered", "contactEnded", "exited"})
            node.connect(signal, *world_.root(), [this, signal, id = node.id()](std::span<const Value> arguments) {
                const std::pair pair(id, arguments[0].as<NodeId>());
                const bool begins = signal == "contactBegan" || signal == "entered";
                EXPECT_TRUE(begins ? contacts.insert(pair).second : contacts.erase(pair) == 1) << signal;
                ++signals;
            });
    }

    World& world_;
    std::mt19937_64 random_;
    int made_ = 0;
};

bool is_active(const Node* node) { return !node || (node->enabled() && is_active(node->parent())); }

TEST_F(OnJolt, BodiesAreWhereTheirNodesAreAndEveryContactEnds) {
    const Project project{{"tutti.toml", "[runtime]\ngravity = [0, 0, 0]"},
                          {"scenes/main.toml", "[[node]]\nname = 'level'\ntype = 'Node3D'"}};
    Runtime runtime(project.options());
    add_physics(runtime.types());
    for (const std::uint64_t seed : seeds(10)) {
        SCOPED_TRACE(seed);
        const auto world = runtime.load();
        Vandal vandal(*world, seed);
        for (int frame = 0; frame < 300; ++frame) {
            for (int action = 0; action < 2; ++action) vandal.act();
            world->step(frame % 3 / 60.0);
            if (frame % 3 == 0) continue;
            for (Node* node = world->root(); node; node = node->next_below(*world->root())) {
                const auto* rigid = node->as<RigidBody>();
                if (rigid ? rigid->kinematic() : !node->as<StaticBody>()) continue; // That may still be on its way.
                const auto found = world->module<Physics>().overlap_sphere(node->as<Node3D>()->world_position(), 0.01F);
                ASSERT_EQ(std::ranges::count(found, node), is_active(node) ? 1 : 0) << node->path() << " in " << frame;
            }
        }
        for (Node* node : world->root()->children()) node->remove();
        world->step(0);
        EXPECT_GT(vandal.signals, 20);
        EXPECT_THAT(vandal.contacts, testing::IsEmpty());
    }
}

} // namespace
} // namespace tutti::test
