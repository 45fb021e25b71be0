// Seeded random cases, each compared with a plain model.
#include "jobs/pool.h"
#include "support/project.h"

#include <algorithm>
#include <atomic>
#include <random>
#include <thread>

#include <glm/gtc/quaternion.hpp>
#include <gtest/gtest.h>

namespace tutti::test {
namespace {

using Nodes = std::vector<Node*>;

/// In tree order. Here the root of every prefab instance, and nothing else, is a Node3D.
void walk(Node& node, bool enters_instances, Nodes& seen, bool is_start = true) {
    seen.push_back(&node);
    if (!is_start && !enters_instances && node.as<Node3D>()) return;
    for (Node* child : node.children()) walk(*child, enters_instances, seen, false);
}

Nodes named(Node& start, const std::string& name, bool enters_instances) {
    Nodes nodes;
    walk(start, enters_instances, nodes);
    std::erase_if(nodes, [&](Node* node) { return node->name() != name; });
    return nodes;
}

TEST(Property, FindAndSearchAgreeWithAWalk) {
    const Project project{{"scenes/main.toml", "[[node]]\nname = 'level'"},
                          {"box.toml", "[[node]]\nname = 'box'\ntype = 'Node3D'\n[[node]]\nname = 'a'"}};
    Runtime runtime(project.options());
    for (unsigned seed = 0; seed < 10; ++seed) {
        std::mt19937 random(seed);
        const auto world = runtime.load();
        for (int edit = 0; edit < 150; ++edit) {
            Nodes all;
            walk(*world->root(), true, all);
            const std::string name(1, static_cast<char>('a' + random() % 5));
            Node& start = *all[random() % all.size()];
            const Nodes near = named(start, name, false);
            ASSERT_EQ(start.find(name), near.empty() ? nullptr : near[0]) << "seed " << seed << ", edit " << edit;
            ASSERT_EQ(start.search(name), named(start, name, true)) << "seed " << seed << ", edit " << edit;

            if (start.parent() && random() % 10 == 0)
                start.remove(), world->step(1);
            else
                start.create(random() % 5 == 0 ? "box.toml" : "Node", {.entries = {{"name", name}}});
        }
    }
}

TEST(Property, DependenciesRunFirstAndEachNodeOnce) {
    constexpr std::size_t kCount = 40;
    const Project project{{"scenes/main.toml", scene_with("a.lua", "Node", "count = " + std::to_string(kCount))},
                          {"a.lua", "return { tick = function() print('tick') end }"}};
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        Runtime runtime(project.options(seed % 2 ? 3 : 0));
        Log log;
        const auto world = runtime.load(log.options());
        const Nodes nodes = world->root()->children();
        std::array<std::array<bool, kCount>, kCount> needs{};
        for (int frame = 0; frame < 6; ++frame) {
            for (int edge = 0; edge < 12; ++edge) {
                const std::size_t from = random() % kCount, to = random() % kCount;
                if (from == to) continue;
                needs[from][to] = !needs[from][to];
                needs[from][to] ? nodes[from]->add_depends_on(*nodes[to]) : nodes[from]->remove_depends_on(*nodes[to]);
            }
            auto reaches = needs;
            for (std::size_t via = 0; via < kCount; ++via)
                for (auto& row : reaches)
                    for (std::size_t to = 0; to < kCount; ++to) row[to] = row[to] || (row[via] && reaches[via][to]);

            log.lines.clear();
            world->step(1.0 / 60);
            std::erase_if(log.lines, [](const LogLine& line) { return line.sink != "Lua"; });
            ASSERT_EQ(log.lines.size(), kCount);
            std::vector<std::size_t> turn;
            for (const Node* node : nodes) {
                turn.push_back(std::ranges::find(log.lines, node->path(), &LogLine::node) - log.lines.begin());
                ASSERT_LT(turn.back(), kCount);
            }
            for (std::size_t from = 0; from < kCount; ++from)
                for (std::size_t to = 0; to < kCount; ++to) {
                    if (from == to || !reaches[from][to]) continue;
                    // The nodes of a cycle run in tree order.
                    ASSERT_EQ(turn[to] < turn[from], !reaches[to][from] || to < from) << from << " needs " << to;
                }
        }
    }
}

TEST(Property, MathsAgreesWithGlm) {
    const Project project{{"scenes/main.toml", scene_with("a.lua")}, {"a.lua", R"(local M = {}
function M:compute(a, b, t)
    local p, q = quat.fromEuler(a * 40), quat.angleAxis(t * 360, b:normalize())
    return { a + b, a - b * t, a * b, -a / 2, a:cross(b), a:normalize(), a:lerp(b, t), a:reflect(b:normalize()),
        a:project(b), a:abs(), a:min(b), a:max(b), vec3(a:dot(b), a:distance(b), a:length()), p * b, q * a,
        (p * q) * a, p:inverse() * a, p:slerp(q, t) * a, p:toEuler() / 40, quat.lookAt(a) * vec3(0, 1, 0) }
end
return M)"}};
    Runtime runtime(project.options());
    const auto world = runtime.load();
    Node& node = *world->root()->find("subject");
    std::mt19937 random(1);
    const auto any = [&] { return std::uniform_real_distribution<float>(-2, 2)(random); };
    // Enough rounds for the function to be compiled.
    for (int round = 0; round < 300; ++round) {
        const Vec3 a{any(), any(), any()}, b{any(), any(), any()};
        const float t = std::abs(any()) / 2;
        const Quat p(glm::radians(a * 40.0F)), q = glm::angleAxis(glm::radians(t * 360), normalize(b));
        // clang-format off
        const std::vector<Vec3> expected = {
            a + b, a - b * t, a * b, -a / 2.0F, cross(a, b), normalize(a), mix(a, b, t), reflect(a, normalize(b)),
            b * dot(a, b) / dot(b, b), abs(a), min(a, b), max(a, b), {dot(a, b), distance(a, b), length(a)}, p * b,
            q * a, (p * q) * a, inverse(p) * a, slerp(p, q, t) * a, a, normalize(a)};
        // clang-format on
        const Value results = node.call("compute", Values{a, b, t});
        for (std::size_t at = 0; at < expected.size(); ++at)
            ASSERT_LT(distance(results.table().items.at(at).as<Vec3>(), expected[at]), 1e-3)
                << "round " << round << ", result " << at + 1;
    }
}

TEST(Pool, RunsEachJobOnceForSeveralCallersAtOnce) {
    for (const int workers : {0, 1, 3}) {
        Pool pool(workers);
        std::vector<std::jthread> callers(4);
        for (std::jthread& caller : callers)
            caller = std::jthread([&] {
                for (std::size_t count = 0; count <= Pool::kMostJobs; ++count) {
                    std::vector<int> runs(count); // Not atomic: the return must publish them.
                    pool.for_each(count, [&](std::size_t job) { ++runs[job]; });
                    ASSERT_EQ(runs, std::vector<int>(count, 1));
                }
            });
    }
}

TEST(Pool, AJobMayAskForJobs) {
    Pool pool(3);
    std::atomic<int> runs = 0;
    for (int round = 0; round < 100; ++round)
        pool.for_each(8, [&](std::size_t) { pool.for_each(8, [&](std::size_t) { ++runs; }); });
    EXPECT_EQ(runs, 6400);
}

} // namespace
} // namespace tutti::test
