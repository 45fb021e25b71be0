// Runs the real programs.
#include "cli/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace tutti::test {
namespace {

using nlohmann::json;
using testing::EndsWith;
using testing::HasSubstr;

struct Cli : ProgramTest {
    Cli() {
        project.write("scenes/main.toml", scene_with("a.lua"));
        project.write("a.lua", "return {}");
    }
    void on_tick(const std::string& body) const {
        project.write("a.lua", "return { n = 0.0, tick = function(self)\n" + body + "\nend }");
    }
};

TEST_F(Cli, InfoGoesToStdoutAndWarningsToStderr) {
    on_tick("print('hello') warn('careful')");
    EXPECT_EQ(tutti({"run", "--frames", "1"}), 0);
    EXPECT_EQ(out, "[Lua] level/subject: hello\n");
    EXPECT_THAT(err, EndsWith("careful\n"));
}

TEST_F(Cli, AFailedOrMissingScriptGivesOne) {
    on_tick("error('oops')");
    EXPECT_EQ(tutti({"run", "--frames", "2"}), 1);
    EXPECT_THAT(err, HasSubstr("a.lua:2: error: level/subject: oops"));
    project.write("scenes/main.toml", scene_with("absent.lua"));
    EXPECT_EQ(tutti({"run", "--frames", "1"}), 1);
    EXPECT_THAT(err, HasSubstr("absent.lua"));
}

TEST_F(Cli, AFileThatNeverEndsDoesNotHangTheTools) {
    project.write("tutti.toml", "[limits]\nentry_seconds = 0.1");
    project.write("a.lua", "while true do end");
    EXPECT_EQ(tutti({"check"}), 1);
    EXPECT_THAT(err, HasSubstr("a.lua:1: error: stopped"));
    EXPECT_NE(tutti({"schema", "a.lua"}), 0);
    EXPECT_THAT(err, HasSubstr("entry_seconds"));
}

TEST_F(Cli, AProcessThatWasStoppedIsNoRunaway) {
    project.write("tutti.toml", "[limits]\nentry_seconds = 0.6");
    on_tick("if Time.frame() == 0 then return print('running') end\n"
            "local start = os.clock() while os.clock() < start + 0.4 do end");
    spawn({"run", "--frames", "2"});
    await_output();
    for (int pause = 0; pause < 3; ++pause) {
        std::this_thread::sleep_for(std::chrono::milliseconds(60));
        kill(child, SIGSTOP);
        std::this_thread::sleep_for(std::chrono::milliseconds(400));
        kill(child, SIGCONT);
    }
    EXPECT_EQ(finish(), 0) << err;
}

TEST_F(Cli, WatchSwapsInAScriptThatIsSaved) {
    for (const char* workers : {"0", "3"}) {
        on_tick("if self.n == 0 then self.n = 7 print('running') end");
        spawn({"run", "--watch", "--workers", workers});
        await_output();
        on_tick("toast.quit(self.n)");
        EXPECT_EQ(finish(), 7);
        EXPECT_THAT(out, HasSubstr("reloaded a.lua"));
    }
}

TEST_F(Cli, EditAndInspectPrintAnAddressAndEndInOrder) {
    on_tick("self.n = 1");
    for (const std::vector<std::string>& line :
         {std::vector<std::string>{"edit", "--port", "0"}, {"run", "--inspect", "0", "--editor"}}) {
        spawn(line);
        EXPECT_EQ(interrupt(SIGINT), 0);
        EXPECT_THAT(out, HasSubstr("http://127.0.0.1:"));
        EXPECT_THAT(out, HasSubstr("/?token=" + file(".toast/inspector-token")));
    }
}

TEST_F(Cli, AWrongCommandLineGivesTwo) {
    const std::vector<std::vector<std::string>> lines = {{"dance"},
                                                         {"run", "--nope"},
                                                         {"run", "absent"},
                                                         {"check", "absent"},
                                                         {"schema"},
                                                         {"run", "--frames", "x"},
                                                         {"run", "--frames", "-1"},
                                                         {"run", "--frames", "1", "--workers", "-1"},
                                                         {"run", "--frames", "1", "--dt", "-1"},
                                                         {"run", "--frames", "1", "--dt", "nan"},
                                                         {"run", "--scene", "absent.toml"},
                                                         {"run", "--frames", "1", "--dump", "absent/state.json"}};
    for (const auto& words : lines) {
        // A line that is wrongly accepted must still end.
        on_tick("toast.quit()");
        EXPECT_EQ(tutti(words), 2) << testing::PrintToString(words);
        EXPECT_NE(err, "");
    }
}

TEST_F(Cli, ABrokenSceneGivesTwo) {
    project.write("scenes/main.toml", scene_with("a.lua", "Node3d"));
    EXPECT_EQ(tutti({"run", "--frames", "1"}), 2);
    EXPECT_THAT(err, HasSubstr("scenes/main.toml:5: error: "));
}

TEST_F(Cli, QuitSetsTheStatus) {
    on_tick("toast.quit(7)");
    EXPECT_EQ(tutti({"run"}), 7);
}

TEST_F(Cli, SceneAndDtAreObeyed) {
    project.write("other.toml", "[[node]]\nname = 'other'\nscripts = ['a.lua']");
    on_tick("print(Time.delta())");
    EXPECT_EQ(tutti({"run", project.folder(), "--scene", "other.toml", "--frames", "2", "--dt", "0.25"}), 0);
    EXPECT_EQ(out, "[Lua] other: 0.25\n[Lua] other: 0.25\n");
}

TEST_F(Cli, TheDumpFollowsTheSeedAndNotTheWorkers) {
    project.write("scenes/main.toml", scene_with("a.lua", "Node3D", "count = 200"));
    on_tick("local first = self:parent():find('subject_1') first.n = first.n * 0.5 + math.random()");
    const auto state = [&](const char* workers, const char* seed) {
        EXPECT_EQ(tutti({"run", "--frames", "10", "--workers", workers, "--seed", seed, "--dump", "state.json"}), 0);
        return file("state.json");
    };
    const std::string expected = state("0", "1");
    for (const char* workers : {"1", "2", "8"}) EXPECT_TRUE(state(workers, "1") == expected) << workers;
    EXPECT_FALSE(state("0", "2") == expected);
}

TEST_F(Cli, TheDumpHasItsDocumentedShape) {
    project.write("a.lua", R"(local M = { third = 1 / 3, group = { text = 'a"\n' }, unset = Node, up = Node, _own = 1 }
function M:init() self.up = self:parent() self.position.y = 4 end
function M:destroy() self.third = 0 end
return M)");
    ASSERT_EQ(tutti({"run", "--frames", "3", "--dump", "state.json"}), 0) << err;
    const json state = json::parse(file("state.json"));
    EXPECT_EQ(state.at("frame"), 3);
    EXPECT_EQ(state.at("nodes").at(1), json::parse(R"({"path": "level/subject", "type": "Node3D", "enabled": true,
        "fields": {"position": [0, 4, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]},
        "scripts": [{"path": "a.lua", "vars": {"third": 0.3333333333333333, "group": {"text": "a\"\n"},
                                               "unset": null, "up": "level"}}]})"));
}

TEST_F(Cli, TheDumpIsJsonWhateverVariablesHold) {
    project.write("a.lua", R"(local M = { a = 1.0, b = 1.0, c = "", d = 1, e = 1 }
function M:init() self.a, self.b, self.c, self.d, self.e = 0 / 0, 1 / 0, "\xff\0", print, {} self.e.e = self.e end
return M)");
    EXPECT_EQ(tutti({"run", "--frames", "1", "--dump", "state.json"}), 0) << err;
    EXPECT_TRUE(json::accept(file("state.json"))) << file("state.json");
}

TEST_F(Cli, HelpNamesCommandsAndOptions) {
    EXPECT_EQ(tutti({"--help"}), 0);
    for (const char* word : {"run", "check", "schema", "bake", "serve"}) EXPECT_THAT(out, HasSubstr(word));
    EXPECT_EQ(tutti({"run", "--help"}), 0);
    for (const char* word : {"--scene", "--frames", "--dt", "--workers", "--seed", "--dump"})
        EXPECT_THAT(out, HasSubstr(word));
}

TEST_F(Cli, CheckNeedsNoMainSceneAndGivesOneForAProblem) {
    std::filesystem::remove(project.folder() / "scenes/main.toml");
    EXPECT_EQ(tutti({"check"}), 0) << err;
    project.write("a.lua", "\nlocal = 1");
    EXPECT_EQ(tutti({"check", "."}), 1);
    EXPECT_THAT(out + err, HasSubstr("a.lua:2: error: "));
}

TEST_F(Cli, SchemaPrintsJsonAlone) {
    project.write("a.lua", "local M = {}\nprint('noise')\n---Fast.\n---@range 0 20\nM.speed = 3.5\nM.target = Node\n"
                           "function M:tick() end\nreturn M");
    ASSERT_EQ(tutti({"schema", ".", "a.lua"}), 0) << err;
    EXPECT_EQ(json::parse(out), json::parse(R"({"functions": ["tick"], "variables": [
        {"path": "speed", "type": "number", "array": false, "default": 3.5, "range": [0, 20], "tooltip": "Fast."},
        {"path": "target", "type": "node", "array": false, "accepts": "Node", "default": null}]})"));
    project.write("a.lua", "local = 1");
    EXPECT_EQ(tutti({"schema", ".", "a.lua"}), 1);
}

TEST_F(Cli, CtrlCShutsDownInOrder) {
    project.write("a.lua", R"(local M = {}
function M:tick() if Time.frame() == 0 then print("ready") end end
function M:onDisable() print("off") end
function M:destroy() print("gone") end
return M)");
    spawn({"run"});
    EXPECT_EQ(interrupt(SIGINT), 0);
    EXPECT_EQ(out, "[Lua] level/subject: ready\n[Lua] level/subject: off\n[Lua] level/subject: gone\n");
}

#ifdef EMBED_PROGRAM
TEST_F(Cli, TheEmbeddingExampleTellsItsStory) {
    spawn({}, EMBED_PROGRAM);
    EXPECT_EQ(finish(), 0);
    EXPECT_THAT(out, HasSubstr("Ouch! 60 damage leaves me 40 health."));
    EXPECT_THAT(out, EndsWith("and is angry.\n"));
    EXPECT_EQ(err, "");
}
#endif

} // namespace
} // namespace tutti::test
