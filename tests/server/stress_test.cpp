// Runs stress/stress.fos, in which nothing may be lost, shared, starved or resumed twice.
//
// TUTTI_SEEDS=100 tries that many seeds, and TUTTI_FIRST_SEED says where to start. A seed fixes what the actors try,
// but not who comes first.
#include "server/host.h"
#include "support/seeds.h"

#include <atomic>

#include <gmock/gmock.h>

namespace tutti::test {
namespace {

constexpr int kActors = 24;
constexpr int kSteps = 100;
constexpr std::uint64_t kUsualSeeds = 2;

/// Counts with relaxed atomics, because a lock would order the workers and hide their races from ThreadSanitizer.
struct Tally {
    static int add(std::atomic<int>& count) { return count.fetch_add(1, std::memory_order_relaxed); }

    explicit Tally(Extensions& natives) {
        for (const char* deed : {"look", "pay", "hand", "travel", "roam", "possess", "alarm", "ring", "replace",
                                 "rebuild", "relog", "nest", "actor", "survey"})
            deeds[deed] = 0;
        natives.function("void Stress::Did(string deed)", [this](const std::string& deed) { add(deeds.at(deed)); });
        natives.function("int32 Stress::Suspending()", [this] { return add(yields); });
        natives.function("void Stress::Resumed(int32 ticket)", [this](int ticket) { add(resumptions.at(ticket)); });
        natives.function("int32 Stress::Thread()", [] {
            static std::atomic<int> threads;
            thread_local const int kNumber = add(threads) + 1;
            return kNumber;
        });
    }

    std::map<std::string, std::atomic<int>> deeds;
    std::atomic<int> yields;
    std::vector<std::atomic<int>> resumptions = std::vector<std::atomic<int>>(kActors * kSteps * 4);
};

using Stress = testing::TestWithParam<std::tuple<std::uint64_t, int>>;

TEST_P(Stress, TheWorldAddsUp) {
    const auto [seed, workers] = GetParam();
    const Project project{{"tutti.toml", "[settings.Run]\nSeed = " + std::to_string(seed) + "\nActors = " +
                                             std::to_string(kActors) + "\nSteps = " + std::to_string(kSteps)}};
    std::filesystem::copy(STRESS_FOLDER, project.folder(), std::filesystem::copy_options::recursive);
    lift_time_limit(project);
    Host host(project.folder(), workers);
    Tally tally(host.options.extensions);

    EXPECT_TRUE(host.run());
    ASSERT_EQ(host.problems().text(), "");
    EXPECT_THAT(host.printed(), testing::ElementsAre("gold lost: 0", "coins lost: 0", "time events lost: 0"));
    EXPECT_EQ(tally.deeds.at("actor"), kActors);
    for (const auto& [deed, count] : tally.deeds) EXPECT_GT(count, 0) << "nobody got to " << deed;
    EXPECT_GT(tally.yields, kActors);
    for (int ticket = 0; ticket < tally.yields; ++ticket) ASSERT_EQ(tally.resumptions[ticket], 1) << ticket;
}

std::string name_run(const testing::TestParamInfo<Stress::ParamType>& run) {
    return std::to_string(std::get<0>(run.param)) + "_on_" + std::to_string(std::get<1>(run.param));
}

INSTANTIATE_TEST_SUITE_P(Seeds, Stress,
                         testing::Combine(testing::ValuesIn(seeds(kUsualSeeds)), testing::Values(1, 2, 8)), name_run);

} // namespace
} // namespace tutti::test
