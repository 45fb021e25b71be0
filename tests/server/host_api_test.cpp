// What a program that embeds a server can do.
#include "server/host.h"

#include <thread>

#include <gmock/gmock.h>

namespace tutti::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;

auto says(const std::string& words) { return Field(&LogLine::text, HasSubstr(words)); }
auto refuses(const std::string& words) { return ThrowsMessage<Error>(HasSubstr(words)); }

struct HostApi : testing::Test {
    /// Line 2 of main.fos is the first of `code`.
    void script(const std::string& code) const {
        project.write("main.fos", "#if SERVER\n" + code + "\n#endif\n");
        lift_time_limit(project);
    }
    /// `body` is a job that starts with the critter `cr` covered.
    void job(const std::string& body, const std::string& more = "") const {
        script("[[TimeEvent]] [[Async]] void Main(Critter cr) { " + body + " }\n" + more + R"(
            [[ModuleInit]] void Init() { Game.OnStart.Subscribe(Start); }
            [[Event]] void Start() {
                Game.CreateCritter("Default".hstr(), false).StartTimeEvent(Time::Asap(), Main);
            })");
    }
    /// Starts a server whose world is a critter with an item, and another critter.
    void start_with(const std::string& code) {
        extensions.declare("Property Critter Server int32 Gold Mutable");
        extensions.function("void Made(ident rich, ident purse, ident poor)",
                            [this](Ident a, Ident b, Ident c) { rich = a, purse = b, poor = c; });
        script(code + R"(
            [[ModuleInit]] void Init() { Game.OnStart.Subscribe(Start); }
            [[Event]] void Start() {
                Critter rich = Game.CreateCritter("Default".hstr(), false);
                rich.Gold = 100;
                Made(rich.Id, rich.AddItem("Default".hstr(), 1).Id, Game.CreateCritter("Default".hstr(), false).Id);
            })");
        ASSERT_TRUE(host.server().start()) << host.log.text();
    }
    std::vector<std::string> run_cleanly() {
        EXPECT_TRUE(host.run());
        EXPECT_EQ(host.problems().text(), "");
        return host.printed();
    }
    std::string bake_errors() const {
        std::string all;
        for (const Diagnostic& problem : bake(host.options)) all += to_string(problem) + '\n';
        return all;
    }

    Project project;
    Host host{project.folder(), 2};
    Extensions& extensions = host.options.extensions;
    Ident rich, purse, poor;
};

TEST_F(HostApi, FunctionsTakeAndReturnValues) {
    extensions.function("int64 Maths::Sum(int32[] terms)", [](const std::vector<int>& terms) {
        std::int64_t sum = 0;
        for (const int term : terms) sum += term;
        return sum;
    });
    extensions.function("string[] Pair(string word, bool loud)", [](const std::string& word, bool loud) {
        return std::vector<std::string>{word, loud ? word + "!" : word};
    });
    extensions.function("float64 Half(float64 whole)", [](double whole) { return whole / 2; });
    extensions.function("Critter? Same(Critter? cr)", [](EntityRef cr) { return cr; });
    job(R"(int[] terms = {2147483647, 1};
        Log(Maths::Sum(terms) + " " + Pair("hey", true)[1] + " " + (Half(3) == 1.5));
        Log((Same(cr) == cr) + " " + (Same(null) == null));)");
    EXPECT_THAT(run_cleanly(), ElementsAre("2147483648 hey! true", "true true"));
}

TEST_F(HostApi, ANativesExceptionBecomesTheScripts) {
    extensions.function("void Explode()", [] { throw std::runtime_error("boom"); });
    extensions.function("void ExplodeOddly()", [] { throw 7; });
    job("try { Explode(); } catch { Log(getExceptionInfo()); } try { ExplodeOddly(); } catch { Log(\"odd\"); }\n"
        "Explode();");
    EXPECT_TRUE(host.run());
    EXPECT_THAT(host.printed(), ElementsAre(HasSubstr("boom"), "odd"));
    EXPECT_THAT(host.problems().lines, ElementsAre(AllOf(says("boom"), Field(&LogLine::line, 3))));
    EXPECT_EQ(host.server().exception_count(), 1);
}

TEST_F(HostApi, ANativeCannotHandOutNullAsAnEntity) {
    extensions.function("Critter Nobody()", [] { return EntityRef(); });
    job("try { Nobody().GetItems(); } catch { Log(getExceptionInfo()); }");
    EXPECT_THAT(run_cleanly(), ElementsAre(HasSubstr("null handle")));
}

TEST_F(HostApi, AMethodNeedsItsEntityAliveAndCovered) {
    extensions.declare("Property Critter Server int32 Gold Mutable");
    extensions.method("Critter", "bool HasAtLeast(int32 gold)",
                      [](EntityRef self, int gold) { return self.get("Gold").as<std::int64_t>() >= gold; });
    extensions.method("Critter", "string Kind()", [](EntityRef self) { return self.type(); });
    extensions.method("Game", "int32 Edition()", [](EntityRef) { return 3; });
    job(R"(cr.Gold = 5;
        Log(cr.Kind() + " " + cr.HasAtLeast(5) + " " + cr.HasAtLeast(6));
        Game.SyncRelease();
        Log("" + Game.Edition());
        try { cr.Kind(); } catch { Log(getExceptionInfo()); }
        Game.Sync(cr);
        Game.DestroyCritter(cr);
        try { cr.Kind(); } catch { Log(getExceptionInfo()); })");
    EXPECT_THAT(run_cleanly(),
                ElementsAre("Critter true false", "3", HasSubstr("uncovered access"), HasSubstr("entity destroyed")));
}

TEST_F(HostApi, APropertyMayLiveInTheHost) {
    std::map<Ident, int> weights;
    extensions.property(
        "Critter", "int32 Weight", [&](EntityRef self) { return weights[self.id()]; },
        [&](EntityRef self, int weight) { weights[self.id()] = weight; });
    job(R"(cr.Weight = 70;
        Log("" + cr.Weight);
        Game.SyncRelease();
        try { cr.Weight = 0; } catch { Log(getExceptionInfo()); })");
    EXPECT_THAT(run_cleanly(), ElementsAre("70", HasSubstr("uncovered access")));
    EXPECT_THAT(weights, ElementsAre(testing::Pair(testing::_, 70)));
}

TEST_F(HostApi, APropertyWithoutASetterIsReadOnly) {
    extensions.property("Critter", "int32 Weight", [](EntityRef) { return 70; });
    job("cr.Weight = 0;");
    EXPECT_THAT(bake_errors(), AllOf(HasSubstr("main.fos:2: error: "), HasSubstr("Weight")));
}

TEST_F(HostApi, TheHostFiresAnEventThatItDeclared) {
    extensions.declare("Enum Sky Rain = 4");
    extensions.declare("Event Server Game OnWeather(Sky sky, string place)");
    script(R"([[ModuleInit]] void Init() { Game.OnWeather.Subscribe(Weather); }
        [[Event]] EventResult Weather(Sky sky, string place) {
            Log((sky == Sky::Rain) + " " + place);
            return place == "cave" ? EventResult::StopChain : EventResult::ContinueChain;
        })");
    host.server().post({}, [](EntityRef game) {
        EXPECT_TRUE(game.fire("OnWeather", {4, "hill"}));
        EXPECT_FALSE(game.fire("OnWeather", {4, "cave"}));
        EXPECT_THROW(game.fire("OnWeather", {4}), Error);
        EXPECT_THROW(game.fire("OnWeather", {"hill", 4}), Error);
        EXPECT_THAT([&] { game.fire("OnStart"); }, refuses("OnStart"));
        EXPECT_THAT([&] { game.fire("OnWether"); }, refuses("OnWether"));
    });
    EXPECT_THAT(run_cleanly(), ElementsAre("true hill", "true cave"));
}

TEST_F(HostApi, WrongExtensionsAreBakeErrors) {
    script("");
    const std::vector<std::pair<std::string, std::function<void()>>> mistakes = {
        {"Proprety", [&] { extensions.declare("Proprety Critter Server int32 Gold"); }},
        {"Unclosed", [&] { extensions.function("void Unclosed(int32 a", [](int) {}); }},
        {"Widget", [&] { extensions.function("void Take(Widget a)", [](int) {}); }},
        {"TooFew", [&] { extensions.function("void TooFew(int32 a)", [](int, int) {}); }},
        {"OtherType", [&] { extensions.function("void OtherType(string a)", [](int) {}); }},
        {"NoResult", [&] { extensions.function("int32 NoResult()", [] {}); }},
        {"Kritter", [&] { extensions.method("Kritter", "void Wave()", [](EntityRef) {}); }},
        {"Hex", [&] { extensions.property("Critter", "int32 Hex", [](EntityRef) { return 1; }); }}};
    for (const auto& [word, make] : mistakes) {
        SCOPED_TRACE(word);
        extensions = {};
        make();
        EXPECT_THAT(bake_errors(), AllOf(HasSubstr("error: "), HasSubstr(word)));
        EXPECT_THROW(Server{host.options}, BakeError);
    }
}

TEST_F(HostApi, TheReferenceDescribesExtensionsAndDeclarations) {
    extensions.function(
        "int32 Dice::Roll(int32 sides)", [](int) { return 4; }, "Rolls a fair die.");
    script("///@ Property Critter Server int32 Stamina Mutable");
    EXPECT_THAT(api_reference(host.options),
                AllOf(HasSubstr("Roll"), HasSubstr("Rolls a fair die."), HasSubstr("Stamina"), HasSubstr("AddItem")));
}

TEST_F(HostApi, BakingRunsNothingAndABakeErrorListsEveryProblem) {
    script("[[ModuleInit]] void Init() { Test::Raise(\"ran\"); }");
    EXPECT_EQ(bake_errors(), "");
    EXPECT_EQ(host.signals.count("ran"), 0);

    script("void A() { Absent(); }\nvoid B() { Yield(0); }");
    EXPECT_THAT(
        [&] { host.server(); },
        testing::Throws<BakeError>(testing::Property(
            &BakeError::diagnostics, UnorderedElementsAre(Field(&Diagnostic::line, 2), Field(&Diagnostic::line, 3)))));
}

TEST_F(HostApi, AProjectThatCannotBeLoadedThrows) {
    script("");
    host.options.database = "carrier-pigeon";
    EXPECT_THAT([&] { host.server(); }, refuses("memory"));
    project.write("tutti.toml", "[limits]\nentry_seconds = 'long'");
    EXPECT_THROW(bake(host.options), LoadError);
    host.options.project = project.folder() / "absent";
    EXPECT_THROW(bake(host.options), LoadError);
}

TEST_F(HostApi, StartUpHappensOnce) {
    script(R"([[ModuleInit]] void Init() { Log("init"); Game.StartTimeEvent(Time::Asap(), Work); }
        [[TimeEvent]] void Work() { Log("work"); })");
    EXPECT_TRUE(host.server().start());
    EXPECT_TRUE(host.server().start());
    EXPECT_THAT(host.printed(), ElementsAre("init"));
    EXPECT_THAT(run_cleanly(), ElementsAre("init", "work"));
}

TEST_F(HostApi, AFailedStartUpStaysFailed) {
    script(R"([[ModuleInit]] void Init() { Log("init"); throw("boom"); })");
    host.server().post({}, [](EntityRef) { ADD_FAILURE() << "a job ran"; });
    EXPECT_FALSE(host.server().start());
    EXPECT_FALSE(host.run());
    EXPECT_THAT(host.printed(), ElementsAre("init"));
}

TEST_F(HostApi, AdminCallsPassTheirArguments) {
    start_with(R"(namespace Admin {
        [[AdminRemoteCall]] void Gift(Critter cr, int gold) { Log("gift " + (cr.Gold + gold)); }
        [[AdminRemoteCall]] void Say(any word, any count) { string text = word; int n = count; Log(text + n); }
        })");
    Server& server = host.server();
    server.call_admin("Admin::Gift", {rich, 5});
    server.call_admin("Admin::Gift", {server.find(poor), 7});
    server.call_admin("Admin::Say", {"take ", 2});
    EXPECT_THAT(run_cleanly(), UnorderedElementsAre("gift 105", "gift 7", "take 2"));
}

TEST_F(HostApi, CallsByNameAreDeniedByDefault) {
    start_with(R"(void Plain() { Log("reached"); }
        [[AdminRemoteCall]] void Gift(Critter cr, int gold) { Log("reached"); }
        [[InvokeEntry]] void Open() { Log("reached"); })");
    Server& server = host.server();
    for (const char* name : {"Plain", "Open", "Absent", "Start"})
        EXPECT_THAT([&] { server.call_admin(name); }, refuses(name));
    EXPECT_THAT([&] { server.invoke("Plain"); }, refuses("Plain"));
    EXPECT_THAT(([&] { server.invoke("Gift", {rich, 1}); }), refuses("Gift"));

    const std::vector<Values> wrong = {
        {rich}, {rich, 1, 2}, {rich, "one"}, {purse, 1}, {Value(), 1}, {Ident{9999}, 1}, {rich, 1'000'000'000'000}};
    for (const Values& arguments : wrong)
        EXPECT_THROW(server.call_admin("Gift", arguments), Error) << to_string(Table{arguments});
    EXPECT_THAT(run_cleanly(), IsEmpty());
}

TEST_F(HostApi, AnInvokedFunctionStartsWithItsEntitiesCovered) {
    start_with(R"([[InvokeEntry]] [[Async]] void Compare(Critter a, string word, Critter b) {
            Log(a.Gold + word + b.Gold);
            Yield(1);
            Log("resumed");
        })");
    host.server().invoke("Compare", {rich, " beats ", poor});
    EXPECT_THAT(run_cleanly(), ElementsAre("100 beats 0", "resumed"));
}

TEST_F(HostApi, APostedJobIsBoundByItsCover) {
    start_with(R"([[PropertySetter]] void Cap(Critter cr, int& gold) { if (gold > 500) gold = 500; }
        [[ModuleInit]] void Register() { Game.AddPropertySetter(CritterProperty::Gold, Cap); })");
    Server& server = host.server();
    server.post({rich}, [&](EntityRef game) {
        const EntityRef critter = server.find(rich);
        critter.set("Gold", 9000);
        EXPECT_EQ(critter.get("Gold"), Value(500));
        EXPECT_EQ(critter.call("CountItem", {"Default"}), Value(1));
        EXPECT_THAT([&] { server.find(poor).get("Gold"); }, refuses("uncovered access"));
        EXPECT_THAT([&] { critter.get("Glod"); }, refuses("Glod"));
        EXPECT_THAT([&] { critter.set("Gold", "much"); }, refuses("Gold"));
        EXPECT_THAT(([&] { critter.set("MapId", poor); }), refuses("MapId"));
        EXPECT_THAT([&] { game.call("Sync", {poor}); }, refuses("Sync"));

        const EntityRef item = server.find(purse);
        game.call("DestroyItem", {purse});
        EXPECT_TRUE(item.is_destroyed());
        EXPECT_FALSE(server.find(purse));
        EXPECT_THAT([&] { item.get("Count"); }, refuses("entity destroyed"));
        host.signals.raise("ran");
    });
    run_cleanly();
    EXPECT_EQ(host.signals.count("ran"), 1);
}

TEST_F(HostApi, OutsideAJobOnlyIdentityCanBeRead) {
    start_with("");
    const EntityRef critter = host.server().find(rich);
    EXPECT_EQ(critter.id(), rich);
    EXPECT_EQ(critter.type(), "Critter");
    EXPECT_FALSE(critter.is_destroyed());
    EXPECT_THROW(critter.get("Gold"), Error);
    EXPECT_THROW(critter.set("Gold", 1), Error);
    EXPECT_THROW(critter.ensure_synced(), Error);
    EXPECT_FALSE(host.server().find(Ident{9999}));
    EXPECT_THROW(host.server().post({Ident{9999}}, [](EntityRef) {}), Error);
}

TEST_F(HostApi, APostedJobsExceptionIsReported) {
    start_with("");
    host.server().post({rich}, [](EntityRef) { throw std::runtime_error("boom"); });
    host.server().post({rich}, [&](EntityRef) { host.signals.raise("next"); });
    EXPECT_TRUE(host.run());
    EXPECT_THAT(host.problems().lines, ElementsAre(says("boom")));
    EXPECT_EQ(host.signals.count("next"), 1);
}

TEST_F(HostApi, APostedJobIsDroppedWithItsEntity) {
    start_with("");
    host.server().post({poor}, [&](EntityRef game) {
        host.server().post({poor}, [](EntityRef) { ADD_FAILURE() << "it ran"; });
        game.call("DestroyCritter", {poor});
    });
    EXPECT_TRUE(host.run());
    EXPECT_THAT(host.problems().lines, ElementsAre(Field(&LogLine::severity, Severity::Warning)));
}

TEST_F(HostApi, EnsureSyncedOnlyPromotesWhatIsCovered) {
    start_with("");
    Server& server = host.server();
    server.post({rich}, [&](EntityRef game) {
        const auto owners = [&] { return game.call("GetHeldSyncEntities").table().items; };
        const Value critter = server.find(rich);
        const Value item = server.find(purse);
        EXPECT_EQ(owners(), Values{critter});
        server.find(purse).ensure_synced();
        server.find(purse).ensure_synced();
        EXPECT_THROW(server.find(poor).ensure_synced(), Error);
        EXPECT_EQ(owners(), (Values{critter, item}));
        host.signals.raise("ran");
    });
    run_cleanly();
    EXPECT_EQ(host.signals.count("ran"), 1);
}

TEST_F(HostApi, ScriptsHaveNoEnsureSynced) {
    job("Game.EnsureEntitySynced(cr);");
    EXPECT_THAT(bake_errors(), HasSubstr("EnsureEntitySynced"));
}

TEST_F(HostApi, OtherThreadsFeedARunningServer) {
    constexpr int kEach = 200;
    host.options.exit_when_idle = false;
    start_with(R"([[AdminRemoteCall]] void Earn(Critter cr) { cr.Gold = cr.Gold + 1; Test::Raise("earned"); }
        [[ModuleInit]] void Watch() { Game.OnFinish.Subscribe(Finish); }
        [[Event]] void Finish() { Log("" + Game.GetCritters(CritterFindType::Any)[1].Gold); })");
    Server& server = host.server();
    // One at a time, so that the workers keep falling asleep and must be woken.
    const std::jthread caller([&] {
        for (int done = 1; done <= kEach; ++done) {
            server.call_admin("Earn", {poor});
            host.signals.await("earned", done);
        }
        host.signals.await("posted", kEach);
        server.request_quit();
    });
    const std::jthread poster([&] {
        for (int i = 0; i < kEach; ++i)
            server.post({poor, rich}, [&](EntityRef) {
                const EntityRef critter = server.find(poor);
                critter.set("Gold", critter.get("Gold").as<std::int64_t>() + 1);
                host.signals.raise("posted");
            });
    });
    EXPECT_THAT(run_cleanly(), ElementsAre(std::to_string(2 * kEach)));
}

TEST_F(HostApi, AQuitBeforeRunIsNotLost) {
    host.options.exit_when_idle = false;
    script(R"([[ModuleInit]] void Init() { Game.OnFinish.Subscribe(Finish); }
        [[Event]] void Finish() { Log("finish"); })");
    host.server().request_quit(false);
    EXPECT_FALSE(host.run());
    EXPECT_THAT(host.printed(), ElementsAre("finish"));
}

TEST_F(HostApi, TwoServersShareNothing) {
    project.write("tutti.toml", "[script]\nmutable_globals_allowed_namespaces = ['State']");
    job(R"(State::count += 1;
        Game.Day = Game.Day + 1;
        Game.Lock();
        Meet();
        Log(State::count + " " + Game.Day + " " + cr.Id.value + " " + Game.GetCritters(CritterFindType::Any).length());
        throw("boom");)",
        "///@ Property Game Server int32 Day Mutable\nnamespace State { int count = 0; }");
    Host other(project.folder(), 1);
    // Each waits for the other while it holds its game lock.
    for (Host* each : {&host, &other})
        each->options.extensions.function("void Meet()", [this] {
            host.signals.raise("met");
            host.signals.await("met", 2);
        });
    std::jthread beside([&] { EXPECT_TRUE(other.run()); });
    EXPECT_TRUE(host.run());
    beside.join();
    EXPECT_THAT(host.printed(), ElementsAre(AllOf(testing::StartsWith("1 1 "), testing::EndsWith(" 1"))));
    EXPECT_EQ(other.printed(), host.printed());
    EXPECT_EQ(host.server().exception_count(), 1);
    EXPECT_EQ(other.server().exception_count(), 1);
}

TEST_F(HostApi, AJobOfOneServerCoversNothingOfAnother) {
    start_with("");
    Host other(project.folder(), 1);
    other.options.extensions = extensions;
    ASSERT_TRUE(other.server().start());
    host.server().post({rich}, [&](EntityRef) {
        EXPECT_THROW(other.server().find(rich).get("Gold"), Error);
        host.signals.raise("ran");
    });
    run_cleanly();
    EXPECT_EQ(host.signals.count("ran"), 1);
}

} // namespace
} // namespace tutti::test
