#include "support/project.h"

#include <fstream>

#include <gmock/gmock.h>

namespace tutti::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Enough to be spread over the lanes.
constexpr int kCrowd = 40;

std::string saying(const std::string& what) {
    return script("M.said = '' function M:tick() self.said = " + what + " end");
}

/// The parameter is the number of workers.
struct Reload : testing::TestWithParam<int> {
    /// A crowd of nodes with a.lua, and `more` added to their keys.
    void start(const std::string& source, const std::string& more = "") {
        project.write("scenes/main.toml",
                      scene_with("a.lua", "Node3D", "count = " + std::to_string(kCrowd) + "\n" + more));
        if (!source.empty()) project.write("a.lua", source);
        world = runtime.load({.log = log.sink(), .watch = watches});
        step();
    }
    void edit(const std::string& path, const std::string& text) {
        project.write(path, text);
        world->reload({path});
    }
    void edit(const std::string& source) { edit("a.lua", source); }
    void step(int frames = 1) const {
        while (frames-- > 0) world->step(0.25);
    }

    Node& node(int number = 1) const { return *world->root()->find("subject_" + std::to_string(number)); }
    /// The value that the whole crowd has.
    std::string all(const std::string& variable) const {
        const Value first = node().get(variable);
        for (int number = 2; number <= kCrowd; ++number)
            if (node(number).get(variable) != first) return "they differ";
        return first.kind() == Kind::String ? first.as<std::string>() : text_of(first);
    }
    static std::string text_of(const Value& value) { return testing::PrintToString(value.number()); }
    std::string said_next() const { return step(), all("said"); }

    /// The warnings and errors since the last call. A test must take them all.
    std::string problems() {
        std::erase_if(log.lines, [](const LogLine& line) { return line.severity < Severity::Warning; });
        return std::exchange(log, {}).text();
    }
    void TearDown() override { EXPECT_EQ(problems(), ""); }

    Project project;
    Runtime runtime{project.options(GetParam())};
    bool watches = false;
    Log log;
    std::unique_ptr<World> world;
};
INSTANTIATE_TEST_SUITE_P(Workers, Reload, testing::Values(0, 3), testing::PrintToStringParamName());

// Code.

TEST_P(Reload, AFileThatIsOnlyTriedTouchesNoNode) {
    start(saying("'old'"), "tags = ['crowd']");
    edit(script("for _, node in ipairs(toast.tagged('crowd')) do node.position = vec3(9) end error('refused')"));
    EXPECT_THAT(problems(), HasSubstr("a.lua:1"));
    EXPECT_EQ(node().get("position"), Value(Vec3(0)));
}

TEST_P(Reload, ARunawayIsOffUntilItIsMended) {
    project.write("tutti.toml", "[limits]\nentry_seconds = 0.2");
    Runtime limited(project.options(GetParam()));
    const std::string timer = "M.rings = 0 M.said = '' function M:init() self:every(0.25, function() "
                              "self.rings = self.rings + 1 end) end ";
    project.write("scenes/main.toml", scene_with("a.lua"));
    project.write("a.lua", script(timer + "function M:tick() while true do end end"));
    const auto stuck = limited.load(log.options());
    Node& subject = *stuck->root()->find("subject");
    const auto reload_and_step = [&](const std::string& source) {
        project.write("a.lua", source);
        stuck->reload({"a.lua"});
        for (int frame = 0; frame < 3; ++frame) stuck->step(0.25);
    };
    stuck->step(0.25);
    EXPECT_THAT(problems(), HasSubstr("a.lua is switched off"));

    reload_and_step(script("while true do end"));
    EXPECT_THAT(problems(), AllOf(HasSubstr("a.lua:1"), HasSubstr("entry_seconds")));
    EXPECT_EQ(subject.get("rings").number(), 0);

    reload_and_step(
        script(timer + "function M:tick() self.said = 'mended' end function M:spin() repeat until false end"));
    EXPECT_EQ(subject.get("said"), Value("mended"));
    EXPECT_GT(subject.get("rings").number(), 0);
    EXPECT_THROW(subject.call("spin"), Error);
}

TEST_P(Reload, AllLanesSwitchInOneFrameEvenFromCompiledCode) {
    start(saying("'old'"));
    step(200);
    edit(saying("'new'"));
    EXPECT_EQ(said_next(), "new");
    EXPECT_THAT(log.text(), HasSubstr("reloaded a.lua"));
    EXPECT_EQ(world->stats().trace_flushes, 0);
}

TEST_P(Reload, RunsOnReloadAndNotInit) {
    const std::string body = R"(M.calls = ''
        function M:init() self.calls = self.calls .. 'init ' end
        function M:onReload() self.calls = self.calls .. 'reload ' end)";
    start(script(body));
    edit(script(body)); // Nothing has changed.
    edit(script(body + " "));
    EXPECT_EQ(all("calls"), "init reload ");
}

TEST_P(Reload, ANewTickStartsAndADeletedOneStops) {
    start(script("M.n = 0"));
    edit(script("M.n = 0 function M:tick() self.n = self.n + 1 end"));
    step(3);
    edit(script("M.n = 0"));
    step(3);
    EXPECT_EQ(all("n"), "3");
    EXPECT_THROW(node().get("tick"), Error);
}

TEST_P(Reload, NewFunctionsThatNameTheScriptsTableMeanTheNode) {
    const auto source = [](const std::string& step) {
        return script("M.n = 0 local stats = { hits = 0 } M.stats = stats local function add() M.n = M.n + " + step +
                      " end function M:tick() add() stats.hits = stats.hits + 1 end");
    };
    start(source("1"));
    edit(source("10"));
    step();
    EXPECT_EQ(all("n"), "11");
    EXPECT_EQ(all("stats/hits"), "2");
}

TEST_P(Reload, PrivateVariablesAndChangingLocalsCarryOnButConstantsAreNew) {
    const auto source = [](const std::string& word) {
        return script("local WORD = '" + word + R"(' local ticks, seen = 0, {}
            M.said, M._n, M._first = '', 0, true
            function M:init() self._late = 'late' self._first = nil end
            function M:tick()
                ticks, self._n, seen[#seen + 1] = ticks + 1, self._n + 1, true
                self.said = table.concat({ WORD, ticks, #seen, self._n, self._late, tostring(self._first) }, ' ')
            end)");
    };
    start(source("one"));
    edit(source("two"));
    step();
    edit(source("three"));
    EXPECT_EQ(said_next(), "three 3 3 3 late nil");
}

TEST_P(Reload, AnErrorKeepsTheOldCodeAndIsReportedOnce) {
    start(saying("'old'"));
    for (const char* broken : {"M.said = = 1", "error('no')", "do return 5 end"}) {
        edit(script(broken));
        EXPECT_THAT(problems(), AllOf(HasSubstr("a.lua:"), HasSubstr("error")));
        world->reload({"a.lua"});
        edit("other.lua", script(broken) + "\n");
        std::erase_if(log.lines, [](const LogLine& line) { return line.file == "other.lua"; });
        EXPECT_EQ(problems(), "");
        EXPECT_EQ(said_next(), "old");
    }
    edit(saying("'new'"));
    EXPECT_EQ(said_next(), "new");
    edit(script("error('no')"));
    EXPECT_THAT(problems(), HasSubstr("no"));
}

TEST_P(Reload, ABrokenFileHoldsUpNoOther) {
    project.write("b.lua", script("M.x = 1"));
    start(saying("'old'"), "[[node]]\nname = 'other'\nscripts = ['b.lua']");
    project.write("a.lua", saying("'new'"));
    project.write("b.lua", "return {");
    world->reload({"res://a.lua", "b.lua"});
    EXPECT_EQ(said_next(), "new");
    EXPECT_THAT(problems(), HasSubstr("b.lua:1"));
}

TEST_P(Reload, AScriptThatFailedAtFirstStartsWhenMended) {
    start("return {", "vars = { speed = 7, boss = 'node://root' }");
    EXPECT_THAT(problems(), HasSubstr("a.lua:1"));
    edit(script(R"(M.said, M.speed, M.boss = '', 1, Node
        function M:init() self._boss = self.boss:name() end
        function M:tick() self.said = self._boss .. self.speed end)"));
    EXPECT_EQ(said_next(), "level7");
}

TEST_P(Reload, AScriptThatWasMissingStartsWhenWritten) {
    start("");
    EXPECT_THAT(problems(), HasSubstr("a.lua"));
    edit(saying("'here'"));
    EXPECT_EQ(said_next(), "here");
}

TEST_P(Reload, IsRefusedDuringAFrameAndOutsideTheProject) {
    start(script("function M:tick() toast.send('now') end"));
    EXPECT_THROW(world->reload({"../a.lua"}), Error);
    world->listen("now", [&](const Table&) { world->reload({"a.lua"}); });
    step();
    EXPECT_THAT(problems(), HasSubstr("cannot be reloaded from within its own frame"));
}

TEST_P(Reload, AScriptStartsWhenTheDataThatItFailedOnIsMended) {
    project.write("fussy.lua", "return function() assert(toast.load('d.json'):data().ready) end");
    project.write("d.json", R"({"ready": false})");
    start("require('fussy')() " + saying("'ready'"));
    EXPECT_THAT(problems(), HasSubstr("fussy.lua:1"));
    edit("d.json", R"({"ready": true})");
    EXPECT_EQ(said_next(), "ready");
}

TEST_P(Reload, ADisabledNodeAndANewbornOneGetTheNewCode) {
    project.write("p.toml", "[[node]]\nname = 'p'\nscripts = ['a.lua']");
    start(script("M.said = ''"));
    node().set_enabled(false);
    Node& newborn = node(2).create("p.toml");
    edit(saying("'new'"));
    step();
    EXPECT_EQ(newborn.get("said"), Value("new"));
    EXPECT_EQ(node().get("said"), Value(""));
    node().set_enabled(true);
    EXPECT_EQ(said_next(), "new");
}

// Variables.

TEST_P(Reload, EditingACommentChangesNoValue) {
    project.write("d.json", "{}");
    const std::string body = R"(
        M.flag, M.count, M.rate, M.word, M.at, M.turn = false, 1, 1.5, 'a', vec3(1, 2, 3), quat.identity()
        M.tint, M.list, M.boss, M.lost, M.file, M.files = color3(1, 0, 0), { 1, 2 }, Node, Node, Data, { Asset }
        M.combat = { damage = 4, crits = { chance = 0.5 } }
        M.luck = math.random()
        function M:tick()
            self.flag, self.count, self.word, self.lost = true, self.count + 0.5, self.word .. 'b', nil
            self.at.x, self.combat.crits.chance, self.list[#self.list + 1] = math.random(), 0.75, 3
        end)";
    const std::string vars =
        "vars = { boss = 'node://root', lost = 'node://root', file = 'd.json', files = ['d.json'] }";
    start(script(body), vars);
    step();
    const std::string undisturbed = dump_of(*world);

    start(script(body), vars);
    const std::string before = dump_of(*world);
    edit(script("-- A comment.\n" + body));
    EXPECT_EQ(dump_of(*world), before);
    step();
    EXPECT_EQ(dump_of(*world), undisturbed);
}

TEST_P(Reload, ANewVariableTakesItsDefaultAndANewArrayIsEachNodesOwn) {
    start(script("M.combat = { damage = 4 }"), "vars = { combat = { damage = 9 } }");
    edit(script(R"(M.combat, M.list, M.boss, M.size = { damage = 5, reach = 2 }, { 1 }, Node, 0
        function M:tick() table.insert(self.list, 2) self.size = #self.list assert(self.boss == nil) end)"));
    step();
    EXPECT_EQ(all("size"), "2");
    EXPECT_EQ(all("combat/damage"), "9");
    EXPECT_EQ(all("combat/reach"), "2");
}

TEST_P(Reload, ARenamedVariablesTunedValueIsNamedAndReturns) {
    start(script("M.speed, M.plain = 1.5, 1"), "vars = { speed = 7.25 }");
    edit(script("M.pace = 2.5"));
    EXPECT_THAT(problems(),
                AllOf(HasSubstr("\"speed\""), HasSubstr("7.25 on level/subject_1"), Not(HasSubstr("plain"))));
    EXPECT_EQ(all("pace"), "2.5");
    EXPECT_THROW(node().get("speed"), Error);
    edit(script("M.speed = 1.5"));
    EXPECT_EQ(all("speed"), "7.25");
}

TEST_P(Reload, AValueFollowsFormerlyAtOnceOrLater) {
    start(script("M.speed = 1.5"), "vars = { speed = 7.25 }");
    edit(script("M.legs = {\n---@formerly speed\npace = 2.5 }"));
    EXPECT_EQ(all("legs/pace"), "7.25");
    EXPECT_EQ(problems(), "");

    edit(script("M.rate = 2.5"));
    EXPECT_THAT(problems(), HasSubstr("legs/pace"));
    EXPECT_THROW(node().get("legs"), Error);
    edit(script("\n---@formerly legs.pace\nM.rate = 2.5"));
    EXPECT_EQ(all("rate"), "7.25");
}

TEST_P(Reload, AnIntThatBecomesANumberKeepsATunedValueAndOtherTypesDoNot) {
    start(script("M.tuned, M.plain, M.word = 10, 10, 10"), "vars = { tuned = 3, word = 4 }");
    edit(script("M.tuned, M.plain, M.word = 10.0, 10.5, 'ten'"));
    EXPECT_EQ(all("tuned"), "3");
    EXPECT_EQ(all("plain"), "10.5");
    EXPECT_EQ(all("word"), "ten");
    EXPECT_THAT(problems(), AllOf(HasSubstr("\"word\""), Not(HasSubstr("\"tuned\""))));
}

TEST_P(Reload, NodesMadeLaterUseTheNewSchema) {
    project.write("p.toml", "[[node]]\nname = 'p'\nscripts = ['a.lua']\nvars = { speed = 7 }");
    start(script("M.speed = 1"));
    node().create("p.toml");
    edit(script("M.first = 2\n---@formerly speed\nM.pace = 1.5"));
    project.write("p.toml", "");
    fs::remove(project.folder() / "a.lua");
    Node& made = node().create("p.toml", {.entries{{"first", 3}}});
    EXPECT_EQ(made.get("pace"), Value(7));
    EXPECT_EQ(made.get("first"), Value(3));
}

// Tasks, timers and connections.

TEST_P(Reload, ASleepingTaskWakesThoughItsFunctionIsGone) {
    start(script(R"(M.said = ''
        function M:word() return 'old' end
        function M:nap() toast.wait(1) self.said = 'woke to ' .. self:word() end
        function M:init() self:start(self.nap) end)"));
    edit(script("M.said = '' function M:word() return 'new' end"));
    step(5);
    EXPECT_EQ(all("said"), "woke to new");
}

TEST_P(Reload, TimersAndConnectionsReachTheNewCode) {
    const auto source = [](const std::string& word) {
        return script("local WORD = '" + word + R"('
            M.pulsed, M.rung, M.heard, M.told = '', '', '', ''
            function M:pulse() self.pulsed = WORD self:emit('ping') toast.send('news') end
            function M:ring() M.rung = WORD end
            function M:hear() self.heard = WORD end
            function M:tell() self.told = WORD end
            function M:init()
                self:every(0.25, self.pulse)
                self:after(1, M.ring)
                self:connect('ping', self, 'hear')
                self:listen('news', 'tell')
            end)");
    };
    start(source("one"));
    edit(source("two"));
    edit(source("three"));
    step(5);
    for (const char* variable : {"pulsed", "rung", "heard", "told"}) EXPECT_EQ(all(variable), "three") << variable;
}

// Modules and data.

TEST_P(Reload, AModuleReloadsWithAllThatDependsOnIt) {
    project.write("lib/word.lua", "return { text = 'old' }");
    project.write("lib/loud.lua", "return { text = require('lib.word').text:upper() }");
    start("local TEXT = require('lib.loud').text " + saying("TEXT"));
    edit("lib/word.lua", "return { text = 'new' }");
    EXPECT_EQ(said_next(), "NEW");

    edit("lib/word.lua", "return {}"); // It loads, but its user does not.
    EXPECT_THAT(problems(), HasSubstr("lib/loud.lua:1"));
    EXPECT_EQ(said_next(), "NEW");
    edit("lib/loud.lua", "return { text = require('lib.word').text or 'none' }");
    EXPECT_EQ(said_next(), "none");
}

TEST_P(Reload, AScriptWaitsForTheModuleThatItNeeds) {
    start(saying("'old'"));
    edit("local word = require('word') " + saying("word"));
    EXPECT_THAT(problems(), HasSubstr("no module"));
    edit("word.lua", "return 'new'");
    EXPECT_EQ(said_next(), "new");
}

TEST_P(Reload, ObjectsAndHeirsOfAModuleGetItsNewMethods) {
    const auto source = [](const std::string& word) {
        return script("M.__index = M function M.new() return setmetatable({}, M) end function M:word() return '" +
                      word + "' end");
    };
    project.write("class.lua", source("a"));
    start(R"(local Class = require('class')
        local M = setmetatable({ said = '' }, Class)
        function M:init() self._object = Class.new() end
        function M:tick()
            assert(getmetatable(self._object) == getmetatable(Class.new()))
            self.said = self:word() .. self._object:word()
        end
        return M)");
    edit("class.lua", source("b"));
    edit("class.lua", source("c"));
    EXPECT_EQ(said_next(), "cc");
}

TEST_P(Reload, HeirsKeepTheirValuesAndGetTheBasesNewVariablesAndPhases) {
    project.write("base.lua", script("M.n = 1 M.stats = { bonus = 1 } function M:tick() self.n = self.n + 1 end"));
    start("return setmetatable({}, { __index = require('base') })", "vars = { n = 10 }");
    edit("base.lua", script(R"(M.n = 2 M.stats = { bonus = 2, step = 5 }
        function M:lateTick() self.n = self.n + self.stats.step + self.stats.bonus end)"));
    step(2);
    EXPECT_EQ(all("n"), "23");
    EXPECT_EQ(all("stats/step"), "5");
}

TEST_P(Reload, AModulesStateCarriesOn) {
    const auto source = [](const std::string& step) {
        return script(
            "local calls = 0 M.total, M.STEP = 0, " + step +
            " function M.add() calls, M.total = calls + 1, M.total + M.STEP return calls .. ' ' .. M.total end");
    };
    project.write("score.lua", source("1"));
    start("local score = require('score') " + saying("score.add()"));
    edit("score.lua", source("100"));
    step();
    EXPECT_EQ(node(kCrowd).get("said"), Value("80 4040"));
}

TEST_P(Reload, IsRefusedIfNodesWouldHaveToChangeLanes) {
    project.write("count.lua", "return { next = function() return 'none' end }");
    start("local count = require('count') " + saying("count.next()"));
    edit("count.lua", "local n = 0 return { next = function() n = n + 1 return n end }");
    EXPECT_THAT(problems(), HasSubstr("would have to move"));
    EXPECT_EQ(said_next(), "none");

    edit("meddler.lua", script("function M:tick() require('count').n = 1 end"));
    EXPECT_THAT(problems(), HasSubstr("would have to move"));
    edit("local count = require('count') " + saying("count.next() .. '!'"));
    EXPECT_EQ(said_next(), "none!");
}

TEST_P(Reload, AScriptThatNowCarriesValuesRunsSerially) {
    start(script("M.n = 0 function M:tick() self.n = self.n + 1 end"));
    EXPECT_EQ(world->stats().serial_calls, 0);
    edit(script(R"(M.n, M.other = 0, Node
        function M:tick()
            local n = self.n
            if self.other then self.other.n = 0 end
            self.n = n + 1
        end)"));
    step();
    EXPECT_EQ(world->stats().serial_calls, kCrowd);
}

TEST_P(Reload, DataChangesForAllWhoHoldIt) {
    project.write("d.toml", "first = 'a'\n[inner]\nword = 'b'\ngone = 1");
    start(script(R"(local FIRST = toast.load('d.toml'):data().first
        M.said = ''
        function M:init() self._inner = toast.load('d.toml'):data().inner end
        function M:tick() self.said = FIRST .. self._inner.word .. tostring(self._inner.gone) end)"));
    const Asset held = world->load_asset("d.toml");
    edit("d.toml", "first = 'c'\n[inner]\nword = 'd'");
    EXPECT_EQ(said_next(), "cdnil");
    EXPECT_EQ(*std::any_cast<Value>(held->content).table().find("first"), Value("c"));

    edit("d.toml", "first = ");
    EXPECT_THAT(problems(), HasSubstr("d.toml:1"));
    edit("d.toml", "");
    EXPECT_EQ(said_next(), "cdnil");
}

TEST_P(Reload, ManyReloadsLeaveNothingBehind) {
    const auto heap_after = [&](int reloads) {
        for (int round = 0; round < reloads; ++round) {
            edit(script("M.n = 0 function M:tick() M.n = " + std::to_string(round) +
                        " end function M:sweep() collectgarbage() collectgarbage() end"));
            step(2);
        }
        for (int number = 1; number <= kCrowd; ++number) node(number).call("sweep");
        return static_cast<double>(world->stats().script_heap_bytes);
    };
    start(script(""));
    const double early = heap_after(20);
    EXPECT_LT(heap_after(120), 1.1 * early);
}

// Watching. The system queues an event before the call that caused it returns, so nothing here has to wait.

struct Watch : Reload {
    Watch() { watches = true; }
};
INSTANTIATE_TEST_SUITE_P(Workers, Watch, testing::Values(0, 3), testing::PrintToStringParamName());

TEST_P(Watch, SeesEveryWayOfSaving) {
    start(saying("'old'"));
    const fs::path file = project.folder() / "a.lua";

    project.write("a.lua.tmp", saying("'renamed'"));
    fs::rename(project.folder() / "a.lua.tmp", file);
    EXPECT_EQ(said_next(), "renamed");

    fs::remove(file);
    EXPECT_EQ(said_next(), "renamed");
    project.write("a.lua", saying("'created'"));
    EXPECT_EQ(said_next(), "created");

    project.write("a.lua", "");
    EXPECT_EQ(said_next(), "created");
    std::ofstream writer(file);
    const std::string source = saying("'written'");
    writer << source.substr(0, source.size() / 2) << std::flush;
    EXPECT_EQ(said_next(), "created");
    writer << source.substr(source.size() / 2);
    writer.close();
    EXPECT_EQ(said_next(), "written");
}

TEST_P(Watch, FollowsNewAndReplacedFolders) {
    start(saying("'old'"));
    project.write("lib/deep/word.lua", "return 'one'");
    project.write("a.lua", saying("require('lib.deep.word')"));
    EXPECT_EQ(said_next(), "one");
    project.write("lib/deep/word.lua", "return 'two'");
    EXPECT_EQ(said_next(), "two");

    fs::remove_all(project.folder() / "lib");
    project.write("draft/deep/word.lua", "return 'three'");
    EXPECT_EQ(said_next(), "two");
    fs::rename(project.folder() / "draft", project.folder() / "lib");
    EXPECT_EQ(said_next(), "three");
    project.write("lib/deep/word.lua", "return 'four'");
    EXPECT_EQ(said_next(), "four");
}

TEST_P(Watch, IsOffUnlessAskedFor) {
    watches = false;
    start(saying("'old'"));
    project.write("a.lua", saying("'new'"));
    EXPECT_EQ(said_next(), "old");
}

} // namespace
} // namespace tutti::test
