// Scripts that end before they are done: by a fault, an abort or a shutdown. Sanitizers see more here than the checks.
#include "server/host.h"

#include <gmock/gmock.h>

namespace tutti::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

/// A script object that counts its births and deaths, and can be part of a cycle.
constexpr const char* kToken = R"(
funcdef void Handler();
///@ Event Server Game OnBell()
class Token {
    Token? other;
    Handler? callback;
    Critter? critter;
    Token() { Test::Raise("made"); }
    ~Token() { Test::Raise("freed"); }
    void Poke() {}
    [[Event]] void Hear() {}
})";

struct Teardown : testing::TestWithParam<int> {
    /// Line 2 of main.fos is the first of `code`, whose `Main` is a time event of a critter.
    void script(const std::string& code) const {
        project.write("main.fos", "#if SERVER\n" + code + kToken + R"(
            [[ModuleInit]] void Init() { Game.OnStart.Subscribe(Start); }
            [[Event]] void Start() { Game.CreateCritter("Default".hstr(), false).StartTimeEvent(Time::Asap(), Main); }
            #endif)");
        lift_time_limit(project);
    }
    /// Runs `code`, whose `Spin` never returns, and then a job that needs the locks that it held.
    void run_away(const std::string& code) {
        project.write("tutti.toml", "[limits]\nentry_seconds = 0.5");
        script("void Spin() { Token token = Token(); while (true) {} }\n" + code + R"(
            [[TimeEvent]] void Main(Critter cr) { cr.StartTimeEvent(Time::Asap(), Next); RunAway(cr); }
            [[TimeEvent]] void Next(Critter cr) { Game.Lock(); Log("next"); Game.Unlock(); })");
        EXPECT_TRUE(host.run());
        EXPECT_THAT(host.printed(), Contains("next"));
        EXPECT_THAT(host.problems().lines, Each(Field(&LogLine::text, HasSubstr("entry_seconds"))));
        EXPECT_THAT(host.problems().lines, Contains(Field(&LogLine::stack, HasSubstr("Spin"))));
        expect_all_freed();
    }
    void expect_all_freed() const {
        EXPECT_GT(host.signals.count("made"), 0);
        EXPECT_EQ(host.signals.count("freed"), host.signals.count("made"));
        EXPECT_THAT(host.log.text(), testing::Not(HasSubstr("gc survivor")));
    }

    Project project;
    Host host{project.folder(), GetParam()};
};

TEST_P(Teardown, AFaultIsReportedWithItsStack) {
    script("int Inner(int by) { return 1 / by; }\n"
           "void Middle() { Inner(0); }\n"
           "[[TimeEvent]] [[Async]] void Main(Critter cr) { Yield(0); Middle(); }");
    EXPECT_TRUE(host.run());
    EXPECT_THAT(host.problems().lines,
                ElementsAre(AllOf(Field(&LogLine::file, "main.fos"), Field(&LogLine::line, 2),
                                  Field(&LogLine::stack, ContainsRegex("Inner.*\n.*Middle.*\n.*Main")),
                                  Field(&LogLine::stack, ContainsRegex("main.fos:3.*\n.*main.fos:4")))));
}

TEST_P(Teardown, TheStackOfANestedEntryShowsWhoFired) {
    script("[[Event]] void Fail() { throw(\"boom\"); }\n"
           "[[TimeEvent]] void Main(Critter cr) { Game.OnBell.Subscribe(Fail); Game.OnBell.Fire(); }");
    EXPECT_TRUE(host.run());
    EXPECT_THAT(host.problems().lines, ElementsAre(Field(&LogLine::stack, ContainsRegex("Fail.*\n.*Main"))));
}

TEST_P(Teardown, EndlessRecursionGivesAShortReport) {
    script("void Deeper() { Deeper(); }\n"
           "[[TimeEvent]] void Main(Critter cr) { Token token = Token(); Deeper(); }");
    EXPECT_TRUE(host.run());
    EXPECT_THAT(host.problems().lines,
                ElementsAre(Field(&LogLine::stack, AllOf(HasSubstr("Deeper"), testing::SizeIs(testing::Lt(20'000))))));
    expect_all_freed();
}

TEST_P(Teardown, EndlessRecursionThroughConstructorsIsAFaultToo) {
    script("class Doll { Doll[] inside; Doll() { inside.insertLast(Doll()); } }\n"
           "[[TimeEvent]] void Main(Critter cr) { Doll doll = Doll(); }");
    EXPECT_TRUE(host.run());
    EXPECT_THAT(host.problems().lines, ElementsAre(Field(&LogLine::line, 2)));
}

TEST_P(Teardown, ShutdownFreesSuspendedScriptsDelegatesAndCycles) {
    script(R"(const Token Global = Token();
        [[InvokeEntry]] [[Async]] void Sleep(Critter cr, int depth) {
            Token[] tokens = {Token(), Token()};
            tokens[0].other = tokens[1];
            tokens[1].other = tokens[0];
            tokens[1].critter = cr;
            dict<string, Token> named;
            named.set("a name too long to be stored inline", Token());
            if (depth > 0) { Invoke("Sleep", cr, depth - 1); }
            Yield(600000);
            Log("resumed");
        }
        [[TimeEvent]] void Later(Critter cr, any data) { Log("fired"); }
        [[TimeEvent]] void Main(Critter cr) {
            Token looped = Token();
            looped.callback = Handler(looped.Poke);
            Token listener = Token();
            listener.other = listener;
            Game.OnBell.Subscribe(Handler(listener.Hear));
            cr.StartTimeEvent(Time::Minutes(10), Later, any("a text too long to be stored inline"));
            for (int i = 0; i < 20; i++) { Invoke("Sleep", cr, 3); }
            Game.RequestQuit();
        })");
    EXPECT_TRUE(host.run());
    EXPECT_EQ(host.log.text(), "");
    expect_all_freed();
}

TEST_P(Teardown, ShutdownInTheMidstOfWork) {
    script(R"([[InvokeEntry]] [[Async]] void Churn(Critter cr) {
            Token token = Token();
            token.other = token;
            while (true) {
                Yield(0);
                Game.Sync(cr);
                if (Test::Raise("turn") == 500) { Game.RequestQuit(); }
            }
        }
        [[TimeEvent]] void Main(Critter cr) { for (int i = 0; i < 30; i++) { Invoke("Churn", cr); } })");
    EXPECT_TRUE(host.run());
    EXPECT_EQ(host.log.text(), "");
    expect_all_freed();
}

TEST_P(Teardown, AServerThatNeverRanShutsDownWhenItGoes) {
    script(R"([[TimeEvent]] void Main(Critter cr) { Log("job"); }
        [[ModuleInit]] void Watch() { Game.OnInit.Subscribe(Sleep); Game.OnFinish.Subscribe(Finish); }
        [[Event]] [[Async]] void Sleep() { Token token = Token(); Yield(0); Log("resumed"); }
        [[Event]] void Finish() { Log("finish"); })");
    const auto held = std::make_shared<int>();
    {
        Server server(host.options);
        EXPECT_TRUE(server.start());
        server.post({}, [held](EntityRef) { ADD_FAILURE() << "a job ran"; });
    }
    EXPECT_THAT(host.printed(), ElementsAre("finish"));
    EXPECT_EQ(held.use_count(), 1);
    expect_all_freed();
}

TEST_P(Teardown, ModuleExitsComeBetweenOnFinishAndTheGlobals) {
    script(R"(const Token Global = Token();
        [[TimeEvent]] void Main(Critter cr) { Game.OnFinish.Subscribe(Finish); }
        [[Event]] void Finish() { Test::Raise("finish"); })");
    host.options.extensions.on_exit([&] {
        EXPECT_EQ(host.signals.count("finish"), 1);
        EXPECT_EQ(host.signals.count("freed"), 0);
        host.signals.raise("exit");
    });
    EXPECT_TRUE(host.run());
    EXPECT_EQ(host.signals.count("exit"), 1);
    expect_all_freed();
}

TEST_P(Teardown, ARunawayIsAborted) { run_away("void RunAway(Critter cr) { Spin(); }"); }

TEST_P(Teardown, ARunawayGivesUpTheGameLock) {
    run_away("void RunAway(Critter cr) { Game.Lock(); Game.Lock(); Spin(); }");
}

TEST_P(Teardown, ARunawayIsAbortedInANestedEntry) {
    run_away(R"([[Event]] void Ring() { Game.Lock(); Spin(); }
        void RunAway(Critter cr) { Token token = Token(); Game.OnBell.Subscribe(Ring); Game.OnBell.Fire(); })");
}

TEST_P(Teardown, ARunawayCannotRetryForEver) {
    run_away(R"([[InvokeEntry]] void Attempt() { Spin(); }
        void RunAway(Critter cr) { while (true) { try { Invoke("Attempt"); } catch {} } })");
}

TEST_P(Teardown, ARunawayIsAbortedInASetterOfGame) {
    run_away(R"(
        ///@ Property Game Server int32 Day Mutable
        [[PropertySetter]] void SetDay(int& day) { Spin(); }
        [[ModuleInit]] void Register() { Game.AddPropertySetter(GameProperty::Day, SetDay); }
        void RunAway(Critter cr) { Game.Day = 1; })");
}

TEST_P(Teardown, ARunawayIsAbortedInAFinishEvent) {
    run_away(R"([[Event]] void Finish(Item item) { Spin(); }
        void RunAway(Critter cr) {
            Game.OnItemFinish.Subscribe(Finish);
            Game.DestroyItem(cr.AddItem("Default".hstr(), 1));
        })");
}

TEST_P(Teardown, ARunawayIsAbortedInADestructor) {
    run_away(R"(class Clinger { ~Clinger() { Spin(); } }
        void RunAway(Critter cr) { Clinger clinger = Clinger(); })");
}

TEST_P(Teardown, ARunawayCannotHoldUpTheShutdown) {
    run_away(R"(class Clinger { Clinger? self; ~Clinger() { Spin(); } }
        [[Event]] void Finish() { Clinger clinger = Clinger(); clinger.self = clinger; Spin(); }
        void RunAway(Critter cr) { Game.OnFinish.Subscribe(Finish); })");
}

TEST_P(Teardown, ARunawayFailsStartUp) {
    project.write("tutti.toml", "[limits]\nentry_seconds = 0.2");
    script("[[ModuleInit]] void Spin() { while (true) {} }\n[[TimeEvent]] void Main(Critter cr) {}");
    EXPECT_FALSE(host.run());
    EXPECT_THAT(host.problems().lines, Contains(Field(&LogLine::text, HasSubstr("entry_seconds"))));
}

INSTANTIATE_TEST_SUITE_P(Workers, Teardown, testing::Values(1, 4), testing::PrintToStringParamName());

} // namespace
} // namespace tutti::test
