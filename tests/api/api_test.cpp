#include "support/host_types.h"
#include "support/project.h"

#include <thread>

#include <gmock/gmock.h>

namespace tutti::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kScript = R"(local M = {}
M.speed = 2.5
M.combat = { damage = 4 }
function M:add(a, b) return a + b end
function M:fail() error("no luck") end
function M:tick() self.count = self.count + math.random(100) end
function M:destroy() print("gone") end
return M)";

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& failure) {
        return failure.what();
    }
    return "";
}

struct Api : testing::Test {
    Api() { register_host_types(runtime.types()); }

    Node& start(const std::string& script = kScript) {
        project.write("a.lua", script);
        world = runtime.load(log.options());
        return *world->root()->find("subject");
    }

    Project project{{"scenes/main.toml", scene_with("a.lua", "Probe")}};
    Runtime runtime{project.options(2)};
    Log log;
    std::unique_ptr<World> world;
};

struct Extra : Node {
    int value = 0;
};
struct Orphan : Extra {};

TEST_F(Api, RefusesWrongRegistrations) {
    Registry& types = runtime.types();
    EXPECT_THAT(error_of([&] { types.node<Extra>("Probe"); }), HasSubstr("Probe"));
    EXPECT_THROW((types.node<Orphan, Extra>("Orphan")), Error);
    EXPECT_THAT(error_of([&] { types.get("Porbe", Kind::Node); }), HasSubstr("Probe"));
    EXPECT_THROW(types.get("Texture", Kind::Node), Error);
    auto extra = types.node<Extra>("Extra");
    extra.field("value", &Extra::value);
    EXPECT_THAT(error_of([&] { extra.field("m_value", &Extra::value); }), HasSubstr("value"));
    start();
    EXPECT_THROW(types.asset("Late", {".late"}), Error);
}

TEST_F(Api, GetsAndSetsFieldsAndVariables) {
    Node& node = start();
    node.set("m_health", 40);
    node.set("combat/damage", 9);
    EXPECT_EQ(node.as<Probe>()->health, 40);
    EXPECT_EQ(node.as<Counter>(), nullptr);
    EXPECT_EQ(node.get("health"), Value(40));
    EXPECT_EQ(node.get("combat/damage"), Value(9));
    EXPECT_EQ(node.get("speed"), Value(2.5));
    EXPECT_THAT(error_of([&] { node.get("sped"); }), HasSubstr("sped"));
    EXPECT_THAT(error_of([&] { node.set("sped", 1); }), HasSubstr("sped"));
    EXPECT_THAT(error_of([&] { node.set("health", "full"); }), HasSubstr("health"));
    EXPECT_THAT(error_of([&] { node.set("alive", false); }), HasSubstr("alive"));
}

TEST_F(Api, CallsMethodsAndFunctions) {
    Node& node = start();
    EXPECT_EQ(node.call("hurt", Values{1}), Value(99));
    EXPECT_EQ(node.call("add", Values{1, 2}).as<double>(), 3);
    EXPECT_THAT(error_of([&] { node.call("absent"); }), HasSubstr("absent"));
    EXPECT_THAT(error_of([&] { node.call("fail"); }), HasSubstr("no luck"));
    EXPECT_THROW(node.call("hurt"), Error);
}

TEST_F(Api, AStaleIdNeverNamesALaterNode) {
    Node& node = start();
    const NodeId id = node.create("Node").id();
    EXPECT_TRUE(world->resolve(id)->remove());
    world->step(kStep);
    for (int made = 0; made < 100; ++made) EXPECT_NE(node.create("Node").id(), id);
    EXPECT_EQ(world->resolve(id), nullptr);
    EXPECT_EQ(world->resolve({}), nullptr);
    EXPECT_EQ(world->resolve({1'000'000, 1}), nullptr);
    EXPECT_EQ(world->stats().nodes, 102U);
}

TEST_F(Api, StepsOnWithoutARoot) {
    start();
    world->root()->remove();
    world->step(kStep);
    world->step(kStep);
    EXPECT_EQ(world->root(), nullptr);
    EXPECT_THAT(dump_of(*world), Not(HasSubstr("level")));
}

TEST_F(Api, ShutsDownOnce) {
    start();
    world->shutdown();
    world->shutdown();
    world.reset();
    EXPECT_EQ(log.text(), "[Lua] level/subject: gone\n");
}

TEST_F(Api, LoadsAnAssetOnceWithItsTypesLoader) {
    runtime.types().asset("Poem", {".poem"}, [](std::string_view, std::string_view bytes) -> std::any {
        if (bytes.empty()) throw std::runtime_error("blank page");
        return std::string(bytes);
    });
    project.write("a.poem", "roses");
    project.write("b.poem", "");
    start();
    const Asset poem = world->load_asset("a.poem");
    EXPECT_EQ(poem->path, "res://a.poem");
    EXPECT_EQ(poem->type->name, "Poem");
    EXPECT_EQ(std::any_cast<std::string>(poem->content), "roses");
    EXPECT_EQ(world->load_asset("res://a.poem"), poem);
    EXPECT_THAT(error_of([&] { world->load_asset("b.poem"); }), HasSubstr("blank page"));
    EXPECT_THROW(world->load_asset("../a.poem"), Error);
}

TEST_F(Api, LogsAScriptsWordsWithSeverityAndNode) {
    start("return { init = function() toast.trace('a') toast.info('b') print('c') warn('d') toast.warn('e') "
          "toast.error('f') end }");
    using enum Severity;
    std::vector<Severity> severities;
    for (const LogLine& line : log.lines) {
        severities.push_back(line.severity);
        EXPECT_EQ(line.sink, "Lua");
        EXPECT_EQ(line.node, "level/subject");
    }
    EXPECT_EQ(severities, (std::vector{Trace, Info, Info, Warning, Warning, Error}));
}

TEST_F(Api, AFaultCarriesTheUsersStackOnly) {
    start("local function inner()\nerror('deep')\nend\nlocal function outer()\ninner()\nend\n"
          "return { tick = function()\nouter()\nend }");
    for (int frame = 0; frame < 3; ++frame) world->step(kStep);
    ASSERT_EQ(log.lines.size(), 1U) << log.text();
    const std::string& stack = log.lines[0].stack;
    for (const char* place : {"a.lua:2", "a.lua:5", "a.lua:8"}) EXPECT_THAT(stack, HasSubstr(place));
    EXPECT_EQ(std::ranges::count(stack, '\n'), 2) << stack;
    EXPECT_EQ(world->stats().script_errors, 3U);
}

TEST_F(Api, AThrowingHookIsLoggedAndTheFrameGoesOn) {
    runtime.types().node<Extra>("Extra").on(Phase::Tick, [](Extra&) { throw std::runtime_error("bad hook"); }).local();
    Node& node = start();
    node.create("Extra");
    world->step(kStep);
    EXPECT_THAT(log.text(), HasSubstr("bad hook"));
    EXPECT_GT(node.as<Probe>()->count, 0);
}

TEST_F(Api, ANodeWithoutThePhaseIsNotCalled) {
    start("return { speed = 1 }");
    const WorldStats before = world->stats();
    world->step(kStep);
    EXPECT_EQ(world->stats().parallel_calls + world->stats().serial_calls, before.parallel_calls + before.serial_calls);
}

TEST_F(Api, TheSchemaHasEachTypeInSourceOrder) {
    project.write("a.lua", R"(local M = { z = true, y = 100, x = 100.0 }
M.third = 1 / 3
M._private = 1
M.text = "a"
M.group = { v2 = vec2(1, 2), inner = { v3 = vec3(1, 2, 3) }, v4 = vec4(1, 2, 3, 4) }
M.turn = quat.identity()
M.c3 = color3(1, 1, 1)
M.c4 = color4(1, 1, 1, 1)
M.target = Probe
M.icons = { Texture }
M.ints = { 1, 2 }
M.numbers = { 1.0, 2.5 }
M.sum = 2 * 3
M.large = 1e3
function M:tick() end
function M:other() end
return M)");
    const ScriptSchema schema = runtime.schema("a.lua");
    std::string listed;
    for (const Variable& variable : schema.variables) listed += variable.path + ":" + to_string(variable.type) + " ";
    EXPECT_EQ(listed, "z:bool y:int x:number third:number text:string group/v2:vec2 group/inner/v3:vec3 group/v4:vec4 "
                      "turn:quat c3:color3 c4:color4 target:Probe icons:Texture[] ints:int[] numbers:number[] sum:int "
                      "large:number ");
    EXPECT_EQ(schema.functions, std::vector<std::string>{"tick"});
}

TEST_F(Api, TheSchemaBeginsWithWhatTheScriptInherits) {
    project.write("unrelated.lua", "return { speed = 1 }");
    project.write("root.lua", "local M = {}\n---Tip.\nM.lives = 3 M.speed = 2.0 M._hidden = 1 M.empty = {} return M");
    project.write("base.lua", R"(local M = setmetatable({ target = Node3D }, { __index = require('root') })
        function M:tick() end return M)");
    project.write("a.lua", R"(local other, Base = require('unrelated'), require('base')
        local M = setmetatable({ armour = 1, lives = 5, parent_class = Base }, { __index = Base }) return M)");
    const ScriptSchema schema = runtime.schema("a.lua");
    std::string listed;
    for (const Variable& variable : schema.variables) listed += variable.path + ":" + to_string(variable.type) + " ";
    EXPECT_EQ(listed, "lives:int speed:number target:Node3D armour:int ");
    EXPECT_EQ(schema.variables.at(0).initial.number(), 5);
    EXPECT_EQ(schema.variables.at(0).tooltip, "Tip.");
    EXPECT_EQ(schema.functions, std::vector<std::string>{"tick"});
}

TEST_F(Api, CommentsAddToTheSchema) {
    project.write("a.lua", "local M = {}\n---Fast.\n---@range -1 20\n---@formerly pace\nM.speed = 1.0\nM.group = {\n"
                           "---@choices a b\nmood = 'a',\nplain = 1 }\nreturn M");
    const std::vector<Variable> variables = runtime.schema("a.lua").variables;
    ASSERT_EQ(variables.size(), 3U);
    EXPECT_EQ(variables[0].tooltip, "Fast.");
    EXPECT_EQ(variables[0].range, std::pair(-1.0, 20.0));
    EXPECT_EQ(variables[0].formerly, std::vector<std::string>{"pace"});
    EXPECT_EQ(variables[1].choices, (std::vector<std::string>{"a", "b"}));
    EXPECT_TRUE(variables[2].choices.empty());
    EXPECT_THROW(runtime.schema("absent.lua"), LoadError);
}

TEST_F(Api, CheckReportsEveryFileAndRunsNothing) {
    project.write("a.lua", "return { init = function() error('ran') end }");
    EXPECT_EQ(runtime.check(), Diagnostics{});
    project.write("unused.lua", "\nlocal = 1");
    project.write("prefabs/unused.toml", "[[node]]\nname = 'a'\ntype = 'Nope'");
    std::vector<std::string> places;
    for (const Diagnostic& problem : runtime.check())
        places.push_back(problem.file + ":" + std::to_string(problem.line));
    EXPECT_THAT(places, testing::UnorderedElementsAre("unused.lua:2", "prefabs/unused.toml:3"));
}

TEST_F(Api, ReadsFilesWrittenOnWindows) {
    project.write("scenes/main.toml", "\xEF\xBB\xBF[[node]]\r\nname = 'a'\r\nscripts = ['scripts\\a.lua']\r\n");
    project.write("scripts/a.lua", "\xEF\xBB\xBFlocal M = {}\r\n---Tip.\r\nM.a = 1\r\nfunction M:init()\r\n"
                                   "error('here')\r\nend\r\nreturn M\r\n");
    world = runtime.load(log.options());
    EXPECT_THAT(log.text(), testing::StartsWith("scripts/a.lua:5: error: a: here"));
    EXPECT_EQ(runtime.schema("scripts\\a.lua").variables.at(0).tooltip, "Tip.");
}

TEST_F(Api, WorldsAndRuntimesOnDifferentThreadsNeverMeet) {
    project.write("a.lua", kScript);
    project.write("scenes/main.toml", scene_with("a.lua", "Probe", "count = 40"));
    Runtime second(project.options(2));
    register_host_types(second.types());
    const auto play = [](Runtime& owner, std::string& state) {
        Log own;
        const auto played = owner.load(own.options());
        for (int frame = 0; frame < 50; ++frame) played->step(kStep);
        state = dump_of(*played);
    };
    std::string expected;
    play(runtime, expected);
    std::vector<std::string> states(4);
    std::vector<std::thread> threads;
    threads.reserve(states.size());
    for (std::string& state : states)
        threads.emplace_back(play, std::ref(threads.size() % 2 ? runtime : second), std::ref(state));
    for (std::thread& thread : threads) thread.join();
    EXPECT_THAT(states, testing::Each(expected));
}

} // namespace
} // namespace tutti::test
