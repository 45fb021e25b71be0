// Events, signals, scene changes, start order and saved games, as a host program sees them.
#include "support/project.h"

#include <algorithm>
#include <cstdlib>

#include <gmock/gmock.h>

namespace tutti::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using Lines = std::vector<std::string>;

struct Scored {
    int points = 0;
    std::string by;
};

struct Host : Node {};

std::string node(const std::string& name, const std::string& file, const std::string& more = "") {
    return "[[node]]\nname = '" + name + "'\nscripts = ['" + file + "']\n" + more + "\n";
}

struct Game : testing::Test {
    Game() { runtime.types().event<Scored>("Scored").field("points", &Scored::points).field("by", &Scored::by); }

    void start(const std::string& body, std::function<void(World&)> prepare = {}) {
        world.reset();
        log.lines.clear();
        project.write("a.lua", script(body));
        WorldOptions options = log.options();
        options.prepare = std::move(prepare);
        world = runtime.load(options);
    }
    void scene(const std::string& nodes) { project.write("scenes/main.toml", "[[node]]\nname = 'level'\n" + nodes); }
    void step(int frames = 1) {
        while (frames-- > 0) world->step(kStep);
    }
    Node& subject() { return *world->root()->find("subject"); }

    Lines lines(std::string_view sink, Severity severity) const {
        Lines found;
        for (const LogLine& line : log.lines)
            if ((sink.empty() || line.sink == sink) && line.severity == severity) found.push_back(line.text);
        return found;
    }
    Lines printed() const { return lines("Lua", Severity::Info); }
    Lines remarks() const { return lines("tutti", Severity::Info); }
    Lines errors() const { return lines("", Severity::Error); }

    Project project{{"scenes/main.toml", scene_with("a.lua")}};
    Runtime runtime{project.options(2)};
    Log log;
    std::unique_ptr<World> world;
};

using Events = Game;

TEST_F(Events, GoFromAScriptToATypedListener) {
    start("function M:tick() toast.send('Scored', { points = 3, by = 'ann' }) end");
    Lines heard;
    world->listen<Scored>([&](const Scored& event) { heard.push_back(event.by + std::to_string(event.points)); });
    step();
    EXPECT_THAT(heard, ElementsAre("ann3"));
}

TEST_F(Events, ReachAScriptBeforeTheNextFrame) {
    start(R"(function M:init() self:listen("Scored", "scored") end
             function M:scored(event) print(event.by .. event.points) end
             function M:earlyTick() print("frame") end)");
    world->send(Scored{7, "bob"});
    step();
    EXPECT_THAT(printed(), ElementsAre("bob7", "frame"));
}

TEST_F(Events, RefuseAPayloadThatDoesNotFit) {
    start(R"(function M:tick() toast.send("Scored", { points = "many" }) end
             function M:lateTick() toast.send("Scored", { pionts = 1 }) end)");
    int heard = 0;
    world->listen<Scored>([&](const Scored&) { ++heard; });
    EXPECT_THROW(world->send("Scored", Table{.entries = {{"points", "many"}}}), Error);
    step();
    EXPECT_THAT(errors(), ElementsAre(AllOf(HasSubstr("points"), HasSubstr("string")), HasSubstr("pionts")));
    EXPECT_EQ(heard, 0);
}

TEST_F(Events, SentAsTheSceneStartsReachAPreparedListener) {
    std::vector<Table> heard;
    start("function M:init() toast.send('Ready', { level = 2 }) end", [&](World& empty) {
        EXPECT_EQ(empty.root(), nullptr);
        empty.listen("Ready", [&](const Table& payload) { heard.push_back(payload); });
    });
    EXPECT_THAT(heard, ElementsAre(Table{.entries = {{"level", 2}}}));
}

TEST_F(Events, GoOnAfterAListenerThrows) {
    start("function M:tick() toast.send('Scored', { points = 1, by = '' }) end");
    int heard = 0;
    world->listen<Scored>([](const Scored&) { throw Error("no scoreboard"); });
    world->listen<Scored>([&](const Scored&) { ++heard; });
    step(2);
    EXPECT_EQ(heard, 2);
    EXPECT_THAT(log.text(), HasSubstr("no scoreboard"));
}

using Signals = Game;

TEST_F(Signals, ReachAHandlerUntilItIsDisconnected) {
    start("function M:tick() self:emit('rang', Time.frame(), 'loud') end");
    Values heard;
    subject().connect("rang", *world->root(),
                      [&](std::span<const Value> said) { heard.insert(heard.end(), said.begin(), said.end()); });
    step(2);
    subject().disconnect("rang", *world->root());
    step();
    EXPECT_EQ(heard, (Values{0, "loud", 1, "loud"}));
}

TEST_F(Signals, AndPostsFromTheHostReachAScriptInOrder) {
    start("function M:hear(word) print(word) end");
    world->root()->connect("rang", subject(), "hear");
    subject().post("hear", Values{"one"});
    world->root()->emit("rang", Values{"two"});
    subject().post("hear", Values{"three"});
    EXPECT_THAT(printed(), IsEmpty());
    step();
    EXPECT_THAT(printed(), ElementsAre("one", "two", "three"));
}

TEST_F(Signals, ReleaseAHandlerWhenItsListenerGoes) {
    start("function M:lateTick() self:emit('rang') end");
    const auto count = std::make_shared<int>(0);
    Node& listener = world->root()->create("Node");
    subject().connect("rang", listener, [count](std::span<const Value>) { ++*count; });
    step();
    listener.remove();
    step(2);
    EXPECT_EQ(*count, 1);
    EXPECT_EQ(count.use_count(), 1);
}

using Scenes = Game;

TEST_F(Scenes, ChangeWhenTheFrameEnds) {
    project.write("next.toml", node("next", "b.lua"));
    project.write("b.lua", script("M.score = 0\nfunction M:init() print(self.score) end"));
    start("function M:_end() print('end') end\nfunction M:destroy() print('gone') end");
    const NodeId old = subject().id();
    world->change_scene("next.toml", Table{.entries = {{"score", 9}}});
    EXPECT_EQ(world->root()->name(), "level");
    step();
    EXPECT_EQ(world->root()->name(), "next");
    EXPECT_EQ(world->resolve(old), nullptr);
    EXPECT_THAT(printed(), ElementsAre("end", "gone", "9"));
}

TEST_F(Scenes, StayWhenTheNextIsWrong) {
    project.write("bad.toml", "[[node]]\nname = 'bad'\ntype = 'Nothing'");
    start("");
    EXPECT_THROW(world->change_scene("bad.toml", {}), Error);
    EXPECT_THROW(world->change_scene("missing.toml", {}), Error);
    step();
    EXPECT_EQ(world->root()->name(), "level");
}

struct StartOrder : Game {
    ~StartOrder() override { unsetenv("TOAST_SERIAL_LIFECYCLE"); }

    /// One letter for each `init` of a scene of parents with one child each.
    std::string order(int parents) {
        std::string nodes, letters;
        for (int index = 0; index < parents; ++index) {
            const std::string name = "p" + std::to_string(index);
            nodes += node(name, "a.lua") + node("c", "a.lua", "parent = '" + name + "'");
        }
        scene(nodes);
        start("function M:init() print(self:name():sub(1, 1)) end");
        for (const std::string& line : printed()) letters += line;
        return letters;
    }
};

TEST_F(StartOrder, IsByLevelFromSixteenScripts) { EXPECT_EQ(order(8), "ppppppppcccccccc"); }

TEST_F(StartOrder, IsDepthFirstInASmallerTree) { EXPECT_EQ(order(7), "pcpcpcpcpcpcpc"); }

TEST_F(StartOrder, IsDepthFirstWhenTheEnvironmentAsks) {
    setenv("TOAST_SERIAL_LIFECYCLE", "1", 1);
    EXPECT_EQ(order(8), "pcpcpcpcpcpcpcpc");
}

using Lanes = Game;

constexpr const char* kStriker = R"(M.hp = 0
function M:tick() local boss = self:find("node://root/boss") boss.hp = boss.hp - 1 end)";

TEST_F(Lanes, HintOnceForAPairOfScripts) {
    project.write("boss.lua", script("M.hp = 100\nfunction M:tick() self.hp = self.hp + 1 end"));
    scene(node("boss", "boss.lua") + node("imp", "a.lua", "count = 8"));
    start(kStriker);
    step(5);
    EXPECT_THAT(remarks(), ElementsAre(AllOf(HasSubstr("level/boss"), HasSubstr("interactsWith"))));
    EXPECT_THAT(log.text(), HasSubstr("level/imp_"));
    EXPECT_EQ(world->root()->find("boss")->get("hp"), Value(65));
}

TEST_F(Lanes, NeverWaitForAPartnerNamedInTheScene) {
    project.write("boss.lua", script("M.hp = 100\nfunction M:tick() self.hp = self.hp + 1 end"));
    scene(node("boss", "boss.lua") + node("imp", "a.lua", "count = 8\ninteracts_with = ['node://root/boss']"));
    start(kStriker);
    step(5);
    EXPECT_EQ(world->stats().suspensions, 0u);
    EXPECT_EQ(world->root()->find("boss")->get("hp"), Value(65));
}

TEST_F(Lanes, NeverWaitForAPartnerThatDeclaredItself) {
    project.write("boss.lua", script(R"(M.hp = 100
        function M:init() self:interactsWith(self:find("node://root/imp")) end
        function M:tick() self.hp = self.hp + 2 end)"));
    scene(node("boss", "boss.lua") + node("imp", "a.lua"));
    start(kStriker);
    step(5);
    EXPECT_EQ(world->stats().suspensions, 0u);
    EXPECT_THAT(remarks(), IsEmpty());
    EXPECT_EQ(world->root()->find("boss")->get("hp"), Value(105));
}

TEST_F(Lanes, NeverWaitForSnapshotsOrTags) {
    scene(node("bird", "a.lua", "count = 20\ntype = 'Node3D'\ntags = ['bird']"));
    start(R"(function M:tick()
        for _, other in ipairs(toast.within("bird", self.position, 99)) do
            self.position = self.position + other:snapshot().position * 0 + vec3(1, 0, 0)
        end
    end)");
    step(2);
    EXPECT_EQ(world->stats().suspensions, 0u);
    EXPECT_EQ(world->root()->find("bird_3")->get("position"), Value(Vec3(40, 0, 0)));
}

TEST_F(Lanes, LogAnErrorWithTheStacksOfCalleeAndCaller) {
    project.write("b.lua", script("local function deep() error('no') end\n"
                                  "function M:fail() deep() end\nfunction M:tick() end"));
    scene(node("caller", "a.lua") + node("callee", "b.lua"));
    start("function M:tick() self:find('node://root/callee'):fail() end");
    step();
    ASSERT_THAT(errors(), SizeIs(1));
    EXPECT_THAT(std::ranges::find(log.lines, Severity::Error, &LogLine::severity)->stack,
                AllOf(HasSubstr("b.lua:1"), HasSubstr("b.lua:2"), HasSubstr("a.lua:1")));
}

TEST_F(Lanes, SayOnceThatAModuleHasState) {
    project.write("tally.lua", "local n = 0\nreturn { add = function() n = n + 1 end }");
    scene(node("user", "a.lua", "count = 20"));
    start("local tally = require('tally')\nfunction M:tick() tally.add() end");
    step(3);
    EXPECT_THAT(remarks(), ElementsAre(HasSubstr("tally")));
}

TEST_F(Lanes, KeepANodesRandomNumbersWhenAnotherIsAdded) {
    const std::string body =
        "function M:tick() local n = math.random(1e9) if self:name() == 'me' then print(n) end end";
    scene(node("me", "a.lua"));
    start(body);
    step(3);
    const Lines alone = printed();
    ASSERT_THAT(alone, SizeIs(3));
    scene(node("before", "a.lua", "count = 20") + node("me", "a.lua") + node("after", "a.lua"));
    start(body);
    step(3);
    EXPECT_EQ(printed(), alone);
}

TEST_F(Lanes, StepAWorldFromAJobOfAnother) {
    std::vector<Log> logs(4);
    std::vector<std::unique_ptr<World>> inner;
    const auto step_inner = [&](Host& host) { inner[host.name().back() - '1']->step(kStep); };
    runtime.types().node<Host>("Host").method("stepInner", step_inner).local();
    project.write("inner.toml", node("boss", "boss.lua") + node("imp", "imp.lua", "count = 30"));
    project.write("boss.lua", script("M.hp = 1000"));
    project.write("imp.lua", script("function M:tick() local boss = self:parent() boss.hp = boss.hp - 1 end"));
    scene(node("host", "a.lua", "count = 4\ntype = 'Host'"));
    for (Log& own : logs) {
        WorldOptions options = own.options();
        options.scene = "inner.toml";
        inner.push_back(runtime.load(options));
    }
    start("function M:tick() self:stepInner() end");
    step(10);
    EXPECT_THAT(errors(), IsEmpty());
    for (const auto& each : inner) EXPECT_EQ(each->root()->get("hp"), Value(700));
}

struct Saves : Game {
    void store() {
        start("function M:tick() toast.store('slot', { gold = 1234, at = vec3(1, 2, 3) }) end");
        step();
    }
    std::string saved() const { return read_file(project.folder() / "save/slot.json"); }
    void expect_refused(const std::string& text, const std::string& word) {
        project.write("save/slot.json", text);
        start("function M:tick() toast.restore('slot') end");
        step();
        world.reset();
        EXPECT_THAT(errors(), ElementsAre(AllOf(HasSubstr("slot"), HasSubstr(word)))) << text;
        EXPECT_EQ(saved(), text);
    }
    static std::string replaced(std::string text, const std::string& from, const std::string& to) {
        return text.replace(text.find(from), from.size(), to);
    }
};

TEST_F(Saves, LastIntoTheNextRun) {
    store();
    Runtime second(project.options());
    project.write("a.lua", script("function M:init() local s = toast.restore('slot') print(s.gold + s.at.z) end"));
    Log later;
    second.load(later.options());
    EXPECT_THAT(later.text(), HasSubstr("1237"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(project.folder() / "save"), {}), 1);
}

TEST_F(Saves, MadeAtShutdownAreWritten) {
    start("function M:destroy() toast.store('slot', { gold = 1234 }) end");
    world.reset();
    EXPECT_THAT(saved(), HasSubstr("1234"));
}

TEST_F(Saves, ThatAreDamagedAreAnErrorAndKept) {
    store();
    const std::string whole = saved();
    for (const std::string& text : Lines{"", "[]", whole.substr(0, whole.size() / 2), replaced(whole, "1234", "9234")})
        expect_refused(text, "damaged");
}

TEST_F(Saves, OfALaterFormatAreAnErrorAndKept) {
    store();
    expect_refused(replaced(saved(), "\"format\": 1", "\"format\": 2"), "format");
}

TEST_F(Saves, ThatCannotBeWrittenAreAnError) {
    project.write("save", "a file in the folder's place");
    store();
    EXPECT_THAT(errors(), ElementsAre(HasSubstr("slot")));
}

} // namespace
} // namespace tutti::test
