// Random projects give the same dump and log with any number of workers, and lose no update.
//
// TUTTI_SEEDS=500 tries that many projects, and TUTTI_FIRST_SEED says where to start. A project that fails is kept.
#include "determinism/audit.h"
#include "determinism/random_project.h"
#include "determinism/random_script.h"
#include "support/seeds.h"

#include <algorithm>

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace tutti::test {
namespace {

constexpr int kFrames = 60;
constexpr std::uint64_t kUsualSeeds = 12;

struct Outcome {
    std::string dump;
    std::string log;
};

/// Any other error would mean that the scripts are not doing what this test takes them to do.
bool is_expected(const LogLine& line) {
    const auto says = [&](std::string_view words) { return line.text.find(words) != std::string::npos; };
    // Two moves of one phase can each be fine and together make a circle.
    return line.severity != Severity::Error || says(kPlannedError) || says("below its own descendant");
}

void play(const Project& project, std::uint64_t seed, int workers, Outcome& outcome) {
    SCOPED_TRACE(fmt::format("{} workers", workers));
    Runtime runtime(project.options(workers));
    Audit audit(runtime.types());
    Log log;
    WorldOptions options = log.options();
    options.seed = seed;
    const std::unique_ptr<World> world = runtime.load(options);

    ASSERT_EQ(audit.check(*world), "") << "after loading";
    for (int frame = 0; frame < kFrames; ++frame) {
        world->step(1.0 / 60);
        ASSERT_EQ(audit.check(*world), "") << "in frame " << frame;
    }
    for (const LogLine& line : log.lines) ASSERT_TRUE(is_expected(line)) << to_string(line);
    EXPECT_GT(world->stats().traces, 0);
    EXPECT_GT(world->stats().suspensions, 0);
    outcome = {dump_of(*world), log.text()};
}

/// The line in which two long texts part, as each has it; empty if they are equal.
std::string first_difference(std::string_view one, std::string_view other) {
    if (one == other) return {};
    const std::size_t common = std::ranges::mismatch(one, other).in1 - one.begin();
    const std::size_t start = one.substr(0, common).rfind('\n') + 1;
    const auto line = [&](std::string_view text) { return text.substr(start, text.find('\n', start) - start); };
    return fmt::format("line {}: {} | {}", 1 + std::ranges::count(one.substr(0, start), '\n'), line(one), line(other));
}

void compare_worker_counts(const Project& project, std::uint64_t seed) {
    Outcome alone;
    ASSERT_NO_FATAL_FAILURE(play(project, seed, 0, alone));
    for (const int workers : {1, 2, 7}) {
        Outcome shared;
        ASSERT_NO_FATAL_FAILURE(play(project, seed, workers, shared));
        ASSERT_EQ(first_difference(alone.log, shared.log), "") << "in the log with " << workers << " workers";
        ASSERT_EQ(first_difference(alone.dump, shared.dump), "") << "in the dump with " << workers << " workers";
    }
}

class RandomProject : public testing::TestWithParam<std::uint64_t> {};

TEST_P(RandomProject, IsRightAndTheSameWithAnyWorkers) {
    const Project project;
    write_random_project(project, GetParam());
    compare_worker_counts(project, GetParam());
    if (!HasFailure()) return;

    const std::string copy = project.folder().string() + "-failed";
    std::filesystem::copy(project.folder(), copy, std::filesystem::copy_options::recursive);
    ADD_FAILURE() << "the project is in " << copy;
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomProject, testing::ValuesIn(seeds(kUsualSeeds)),
                         testing::PrintToStringParamName());

} // namespace
} // namespace tutti::test
