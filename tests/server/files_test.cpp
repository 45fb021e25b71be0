// Files as editors and people save them.
#include "server/host.h"

#include <gmock/gmock.h>

namespace tutti::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

const std::string kByteOrderMark = "\xEF\xBB\xBF";

auto at(const std::string& file, int line, const std::string& words) {
    return AllOf(Field(&Diagnostic::file, file), Field(&Diagnostic::line, line),
                 Field(&Diagnostic::message, HasSubstr(words)));
}

std::string logs(const std::string& name) { return "[[ModuleInit]] void " + name + "() { Log(\"" + name + "\"); }"; }

struct Files : testing::Test {
    std::vector<std::string> run() {
        EXPECT_TRUE(host.run());
        EXPECT_EQ(host.problems().text(), "");
        return host.printed();
    }

    Project project;
    Host host{project.folder(), 1};
};

TEST_F(Files, AByteOrderMarkAndCarriageReturnsAreAccepted) {
    project.write("tutti.toml", kByteOrderMark + "[settings]\r\nCamp.Name = 'Wells'\r\n");
    project.write("protos/a.toml", kByteOrderMark + "[Critter.Guard]\r\nGold = 7\r\n");
    project.write("a.fos", kByteOrderMark + "///@ Property Critter Server int32 Gold Mutable\r\n"
                                            "///@ Setting Server string Camp.Name\r\n");
    project.write("b.fos", kByteOrderMark +
                               "#if SERVER\r\n[[ModuleInit]]\r\nvoid Init()\r\n{\r\n"
                               "\tLog(Settings.Camp.Name + Game.GetProtoCritter(\"Guard\".hstr()).Gold);\r\n"
                               "}\r\n#endif\r\n");
    EXPECT_THAT(run(), ElementsAre("Wells7"));
}

TEST_F(Files, CarriageReturnsDoNotMoveLineNumbers) {
    project.write("a.fos", "#if CLIENT\r\n\r\n#endif\r\n/*\r\n*/\r\nvoid F() { Absent(); }\r\n");
    EXPECT_THAT(bake(host.options), ElementsAre(at("a.fos", 6, "Absent")));
}

TEST_F(Files, ExtensionsMayBeInCapitals) {
    project.write("A.FOS", logs("First"));
    project.write("B.As",
                  "#if SERVER\n[[ModuleInit]] void F() { Log(\"\" + Game.CheckProtoItem(\"Rope\".hstr())); }\n#endif");
    project.write("protos/ITEMS.TOML", "[Item.Rope]");
    EXPECT_THAT(run(), ElementsAre("First", "true"));
}

TEST_F(Files, OtherFilesAreLeftAlone) {
    project.write("a.fos", logs("Only"));
    project.write("empty.fos", "");
    project.write("last_line.fos", "// no newline after this");
    for (const char* name : {"a.fos~", "a.fos.orig", "notes.txt", "folder.fos/readme.md", "data/other.toml"})
        project.write(name, "not a script {");
    EXPECT_THAT(run(), ElementsAre("Only"));
}

TEST_F(Files, PathsAndTextMayHaveAccentsAndSpaces) {
    project.write("mon jeu/scènes/été.fos", "// Überall\n[[ModuleInit]] void F() { Log(\"café 日本\"); }");
    host.options.project = project.folder() / "mon jeu";
    EXPECT_THAT(run(), ElementsAre("café 日本"));
    project.write("mon jeu/scènes/été.fos", "// Überall\nvoid F() { Log(\"é\" + Absent()); }");
    EXPECT_THAT(bake(host.options), ElementsAre(at("scènes/été.fos", 2, "Absent")));
}

TEST_F(Files, Utf16IsRefusedByName) {
    std::string little = "\xFF\xFE", big = "\xFE\xFF";
    for (const char letter : logs("Wide")) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    for (const std::string& text : {little, big, little.substr(2), big.substr(2)}) {
        project.write("a.fos", text);
        EXPECT_THAT(bake(host.options), ElementsAre(AllOf(Field(&Diagnostic::file, "a.fos"),
                                                          Field(&Diagnostic::message, HasSubstr("UTF-16")))));
    }
}

TEST_F(Files, Latin1IsNamedOnce) {
    project.write("a.fos", "\n[[ModuleInit]] void F() { Log(\"caf\xE9\"); }");
    EXPECT_THAT(bake(host.options), ElementsAre(at("a.fos", 2, "Latin-1")));
}

TEST_F(Files, AShebangLineAndLoneCarriageReturnsKeepLineNumbers) {
    project.write("a.fos", "#!/usr/bin/env -S tutti serve\r// Note\rvoid F() { Absent(); }");
    EXPECT_THAT(bake(host.options), ElementsAre(at("a.fos", 3, "Absent")));
}

TEST_F(Files, AScriptThatIsAlsoLinkedIsCompiledOnce) {
    project.write("lib/a.fos", logs("Once"));
    std::filesystem::create_symlink("lib/a.fos", project.folder() / "b.fos");
    std::filesystem::create_symlink("lib", project.folder() / "again");
    EXPECT_THAT(run(), ElementsAre("Once"));
}

TEST_F(Files, NamesThatDifferOnlyInHowAccentsAreWrittenAreBothCompiled) {
    project.write("\u00E9.fos", logs("Composed"));
    project.write("e\u0301.fos", logs("Decomposed"));
    EXPECT_THAT(run(), ElementsAre("Decomposed", "Composed"));
}

TEST_F(Files, LinksDoNotLeadTheBakeOutOfTheProject) {
    const Project other{{"a.fos", "secret {"}, {"a.toml", "secret ="}};
    project.write("protos/fine.toml", "");
    std::filesystem::create_symlink(other.folder(), project.folder() / "folder");
    std::filesystem::create_symlink(other.folder() / "a.fos", project.folder() / "a.fos");
    std::filesystem::create_symlink(other.folder() / "a.toml", project.folder() / "protos/a.toml");
    EXPECT_THAT(bake(host.options), ElementsAre(at("a.fos", 1, "outside"), at("protos/a.toml", 0, "outside")));
}

TEST_F(Files, ChainsOfOperatorsAndOfClassesHaveLimits) {
    std::string sum = "int F(int a) { return a", classes = "class C0 {}\n";
    for (int operand = 1; operand < 2000; ++operand) sum += " + a";
    for (int heir = 1; heir <= 200; ++heir)
        classes += "class C" + std::to_string(heir) + " : C" + std::to_string(heir - 1) + " {}\n";
    project.write("a.fos", classes + sum + "; }");
    EXPECT_THAT(bake(host.options), testing::IsEmpty());
    project.write("a.fos", sum + " + a; }");
    EXPECT_THAT(bake(host.options), ElementsAre(at("a.fos", 1, "at most 2000 operands")));
    project.write("a.fos", classes + "class Last : C200 {}");
    EXPECT_THAT(bake(host.options), ElementsAre(at("a.fos", 202, "at most 200 ancestors")));
}

TEST_F(Files, ASingleScriptIsAProject) {
    project.write("a.fos", logs("Named"));
    project.write("b.fos", logs("Neighbour"));
    host.options.project = project.folder() / "a.fos";
    EXPECT_THAT(run(), ElementsAre("Named"));
    project.write("a.fos", "\nvoid F() { Absent(); }");
    EXPECT_THAT(bake(host.options), ElementsAre(at("a.fos", 2, "Absent")));
}

TEST_F(Files, AnUnfinishedFileIsBlamedAndNotItsNeighbour) {
    project.write("b.fos", logs("Innocent"));
    for (const char* text : {"void F() {", "/* never closed", "void F() { Log(\"open); }", "#if SERVER", "[[Event"}) {
        project.write("a.fos", text);
        const Diagnostics problems = bake(host.options);
        EXPECT_TRUE(has_errors(problems)) << text;
        EXPECT_THAT(problems, testing::Each(Field(&Diagnostic::file, "a.fos"))) << text;
    }
}

} // namespace
} // namespace tutti::test
