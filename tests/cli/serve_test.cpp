// `tutti bake` and `tutti serve`.
#include "cli/program.h"

#include <sstream>

#include <gmock/gmock.h>

namespace tutti::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

struct Serve : ProgramTest {
    Serve() { project.write("tutti.toml", "[limits]\nentry_seconds = 60.0"); }

    /// `body`, on line 2, is the only job. Shutting down prints "finish".
    void job(const std::string& body, const std::string& more = "") const {
        project.write("main.fos", "#if SERVER\n[[TimeEvent]] [[Async]] void Main() { " + body + " }\n" + more + R"(
[[ModuleInit]] void Init() { Game.StartTimeEvent(Time::Asap(), Main); Game.OnFinish.Subscribe(Finish); }
[[Event]] void Finish() { Log("finish"); }
#endif)");
    }
    int serve(const char* workers = "2", const char* path = ".") {
        return tutti({"serve", path, "--exit-when-idle", "--database", "memory", "--workers", workers});
    }
};

TEST_F(Serve, BakeRunsNothing) {
    job("", "[[ModuleInit]] void Shout() { Log(\"ran\"); }");
    EXPECT_EQ(tutti({"bake", project.folder()}), 0);
    EXPECT_THAT(out, testing::Not(HasSubstr("ran")));
    EXPECT_EQ(err, "");
}

TEST_F(Serve, BakePrintsEveryErrorAndGivesOne) {
    job("Absent();");
    project.write("scripts/client.as", "#if CLIENT\n\nvoid Wait() { Yield(1); }\n#endif");
    project.write("protos/items.toml", "[Item.Rope]\nLength = 3");
    EXPECT_EQ(tutti({"bake"}), 1);
    EXPECT_THAT(out, testing::Not(HasSubstr("error: ")));
    EXPECT_THAT('\n' + err, AllOf(HasSubstr("\nmain.fos:2: error: "), HasSubstr("\nscripts/client.as:3: error: "),
                                  HasSubstr("\nprotos/items.toml:2: error: ")));
}

TEST_F(Serve, StdoutHasExactlyWhatWasLogged) {
    job(R"(Log("one"); Log(""); Yield(5); Log("  {} %s é\ttwo  ");)");
    for (const char* workers : {"0", "1", "8"}) {
        EXPECT_EQ(serve(workers), 0) << workers;
        EXPECT_EQ(out, "one\n\n  {} %s é\ttwo  \nfinish\n");
    }
}

TEST_F(Serve, ASingleScriptIsAProject) {
    job("Log(\"alone\");");
    EXPECT_EQ(tutti({"bake", "main.fos"}), 0) << err;
    EXPECT_EQ(serve("1", "main.fos"), 0) << err;
    EXPECT_EQ(out, "alone\nfinish\n");
}

TEST_F(Serve, LinesOfDifferentThreadsNeverMix) {
    job("for (int i = 0; i < 8; i++) { Invoke(\"Chatter\", i); }",
        R"([[InvokeEntry]] [[Async]] void Chatter(int digit) {
        string line;
        for (int i = 0; i < 5000; i++) { line = line + digit; }
        for (int i = 0; i < 20; i++) { Yield(0); Log(line); }
    })");
    ASSERT_EQ(serve("8"), 0) << err;
    std::istringstream lines(out);
    int whole = 0;
    for (std::string line; std::getline(lines, line);) whole += line == std::string(5000, line[0]);
    EXPECT_EQ(whole, 8 * 20);
}

TEST_F(Serve, AnExceptionGoesToStderrAndKeepsTheStatus) {
    job("Helper();", "void Helper() { throw(\"boom\"); }");
    EXPECT_EQ(serve(), 0);
    EXPECT_EQ(out, "finish\n");
    EXPECT_THAT(err,
                AllOf(HasSubstr("main.fos:3: error: "), HasSubstr("boom"), HasSubstr("Helper"), HasSubstr("Main")));
}

TEST_F(Serve, ABakeErrorGivesOne) {
    job("Absent();");
    EXPECT_EQ(serve(), 1);
    EXPECT_EQ(out, "");
    EXPECT_THAT(err, StartsWith("main.fos:2: error: "));
}

TEST_F(Serve, AFailedStartUpGivesOne) {
    job("Log(\"job\");", "[[ModuleInit(1)]] void Fail() { throw(\"boom\"); }");
    EXPECT_EQ(serve(), 1);
    EXPECT_EQ(out, "");
    EXPECT_THAT(err, HasSubstr("boom"));
}

TEST_F(Serve, RequestQuitSetsTheStatus) {
    job("Game.RequestQuit(); Yield(600000); Log(\"resumed\");");
    EXPECT_EQ(serve(), 0);
    EXPECT_EQ(out, "finish\n");
    job("Game.RequestQuit(false);");
    EXPECT_EQ(serve(), 1);
    EXPECT_EQ(out, "finish\n");
}

TEST_F(Serve, SignalsShutDownInOrder) {
    job("Log(\"ready\"); Yield(600000); Log(\"resumed\");");
    for (const int signal : {SIGINT, SIGTERM}) {
        std::filesystem::remove(project.folder() / "stdout");
        spawn({"serve", "--exit-when-idle", "--database", "memory"});
        EXPECT_EQ(interrupt(signal), 0) << signal;
        EXPECT_EQ(out, "ready\nfinish\n");
    }
}

TEST_F(Serve, AWrongCommandLineGivesTwo) {
    job("");
    EXPECT_EQ(tutti({"bake", "absent"}), 2);
    EXPECT_THAT(err, HasSubstr("absent"));
    EXPECT_EQ(serve("1", "absent"), 2);
    EXPECT_EQ(serve("-1"), 2);
    EXPECT_EQ(serve("many"), 2);
    EXPECT_EQ(tutti({"serve", "--exit-when-idle", "--database", "carrier-pigeon"}), 2);
    EXPECT_THAT(err, HasSubstr("memory"));
}

TEST_F(Serve, SaysThatPersistentValuesAreNotSaved) {
    job("", "///@ Property Critter Server int32 Gold Mutable Persistent");
    EXPECT_EQ(tutti({"serve", "--exit-when-idle"}), 0);
    EXPECT_THAT(err, HasSubstr("nothing is saved"));
    EXPECT_EQ(serve(), 0);
    EXPECT_EQ(err, "");
}

TEST_F(Serve, TheOutpostKeepsItsGold) {
    std::filesystem::copy(SOURCE_FOLDER "/examples/outpost", project.folder(),
                          std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
    std::string settings = file("tutti.toml");
    settings.at(settings.find("Days = 0") + std::string_view("Days = ").size()) = '2';
    project.write("tutti.toml", settings);
    EXPECT_EQ(serve("4"), 0);
    EXPECT_THAT(out, testing::EndsWith("The outpost closes on day 2: all 17600 gold is accounted for. Goodbye.\n"));
    EXPECT_EQ(err, "");
}

TEST_F(Serve, TheManualHasTodaysApiReference) {
    EXPECT_EQ(tutti({"api"}), 0);
    EXPECT_EQ(out, read_file(SOURCE_FOLDER "/docs/server-api.md"));
}

TEST_F(Serve, TheApiReferenceHasTheProjectsDeclarations) {
    job("", "///@ Property Critter Client int32[] Scores\n///@ Event Common Map OnRain(int8& drops)");
    EXPECT_EQ(tutti({"api"}), 0);
    EXPECT_THAT(out,
                AllOf(HasSubstr("`const int32[] Scores` | client"), HasSubstr("`event OnRain(int8& drops)` | both")));
}

} // namespace
} // namespace tutti::test
