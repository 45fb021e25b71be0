// Physics through tutti's public API, and on Jolt alone.
#include "physics/scene.h"

#include <tutti/physics.h>
#include <tutti/tutti.h>

#include <glm/geometric.hpp>

namespace tutti::bench {
namespace {

class Game {
public:
    Game(const ServerTrial& trial, const std::string& scene)
        : runtime_({.project = TUTTI_BENCH_WORKLOADS "/physics", .workers = trial.workers}) {
        add_physics(runtime_.types());
        world_ = runtime_.load({.scene = "scenes/" + scene + ".toml"});
        balls = world_->root()->find("balls")->children();
        for (int index = 0; Node * ball : balls) ball->as<Node3D>()->set_position(place_of(index++));
        if (std::ssize(balls) != trial.count) throw Error("the scene has another number of balls");
    }

    double time() {
        const double time = time_frames([this] { world_->step(kDelta); });
        const WorldStats stats = world_->stats();
        if (stats.script_errors + stats.trace_flushes + stats.blacklistings > 0)
            throw Error("a script failed, or was not compiled");
        return time;
    }

    World& world() { return *world_; }
    std::vector<Node*> balls;

private:
    Runtime runtime_;
    std::unique_ptr<World> world_;
};

Figures push(const ServerTrial& trial) {
    Game game(trial, "pushed");
    const double time = game.time();
    double sum = 0;
    for (int index = 0; Node * ball : game.balls) sum += glm::distance(ball->as<Node3D>()->position, place_of(index++));
    return {{"time", time}, {"sum", sum}};
}

Figures cast_from_lua(const ServerTrial& trial) {
    Game game(trial, "rays");
    game.world().root()->set("filtered", trial.workload == "cast_filtered");
    return {{"time", game.time()}, {"sum", game.world().root()->get("sum").number()}};
}

Figures cast_from_host(const ServerTrial& trial) {
    Game game(trial, "rays");
    game.world().step(kDelta);
    const Physics& physics = game.world().module<Physics>();
    double sum = 0;
    const double time = time_frames([&] {
        sum = 0;
        for (int index = 0; index < kRaysAFrame; ++index)
            if (const auto hit = physics.raycast(place_of(index) + Vec3(0.25F, 0, 5), {0, 0, -1}, 10))
                sum += double{hit->distance} + hit->point.z + hit->normal.x;
    });
    return {{"time", time}, {"sum", sum}};
}

Figures idle(const ServerTrial& trial) { return {{"time", Game(trial, trial.workload).time()}}; }

} // namespace
} // namespace tutti::bench

int main(int argc, char** argv) {
    using namespace tutti::bench;
    return run_server_trial(argc, argv,
                            {{"push_on_jolt", push_on_jolt},
                             {"push", push},
                             {"cast_on_jolt", cast_on_jolt},
                             {"cast_from_host", cast_from_host},
                             {"cast", cast_from_lua},
                             {"cast_filtered", cast_from_lua},
                             {"one_asleep", idle},
                             {"many_asleep", idle}});
}
