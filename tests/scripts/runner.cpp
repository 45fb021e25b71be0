// Runs every test in the folders beside this file. README.md describes the comments that it reads.
#include "support/expectations.h"
#include "support/host_types.h"

#include <tutti/physics.h>

#include <gtest/gtest.h>

namespace tutti::test {
namespace {

struct Outcome {
    Log log;
    std::string dump;
};

Outcome play(const Project& project, int workers, int frames, WorldKind kind) {
    Outcome outcome;
    try {
        Runtime runtime(project.options(workers));
        register_host_types(runtime.types());
        add_physics(runtime.types());
        const auto world = runtime.load({.log = outcome.log.sink(), .kind = kind});
        for (int frame = 0; frame < frames; ++frame) world->step(1.0 / 60);
        outcome.dump = dump_of(*world);
    } catch (const LoadError& failure) {
        for (const Diagnostic& problem : failure.diagnostics()) outcome.log.lines.push_back(refusal(problem));
    }
    return outcome;
}

void run_script(const std::filesystem::path& test) {
    if (test.parent_path().filename() == "physics" && !jolt_engine()) GTEST_SKIP() << "this build has no Jolt";
    const Project project{{"check.lua", read_file(SCRIPTS_FOLDER "/check.lua")}};
    const Expectations expected = install(test, "main.lua", project);
    ASSERT_FALSE(expected.empty()) << "nothing would show that the test ran";
    if (!std::filesystem::exists(project.folder() / "scenes/main.toml"))
        project.write("scenes/main.toml", scene_with("main.lua", expected.setting("type", "Node3D")));

    const bool meets_limits = !lift_time_limit(project);
    const int frames = std::stoi(expected.setting("frames", "1"));
    const WorldKind kind = expected.setting("world", "game") == "editor" ? WorldKind::Editor : WorldKind::Game;
    const Outcome alone = play(project, 0, frames, kind);
    expected.check(alone.log);
    const Outcome pooled = play(project, 3, frames, kind);
    if (meets_limits) return expected.check(pooled.log); // Where a script is stopped depends on timing.
    EXPECT_EQ(pooled.log.text(), alone.log.text());
    EXPECT_EQ(pooled.dump, alone.dump);
}

const bool kRegistered = register_scripts(SCRIPTS_FOLDER, run_script);

} // namespace
} // namespace tutti::test
