// Files as people save and name them, the project's edge, and the limits on what a file may hold.
#include "support/project.h"

#include <gmock/gmock.h>

namespace tutti::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

const std::string kMain = "scenes/main.toml";

std::string on_init(const std::string& body) { return "local M = {}\nfunction M:init()\n" + body + "\nend\nreturn M"; }

std::string repeated(const std::string& text, int count) {
    std::string whole;
    while (count-- > 0) whole += text;
    return whole;
}

std::string with_line_ends(std::string_view text, const std::string& end) {
    std::string changed;
    for (const char letter : text) changed += letter == '\n' ? end : std::string(1, letter);
    return changed;
}

std::string as_utf16(std::string_view text, bool is_big_endian) {
    std::string wide;
    for (const char letter : text) wide += is_big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return wide;
}

struct GameFiles : testing::Test {
    /// What is logged as the project starts, or why it does not.
    std::string run() const {
        Log log;
        try {
            Runtime(project.options()).load(log.options());
        } catch (const LoadError& failure) {
            return failure.what();
        }
        std::string text;
        for (const LogLine& line : log.lines)
            text += (text.empty() ? "" : "\n") + (line.severity == Severity::Info ? line.text : to_string(line));
        return text;
    }
    std::string run(const std::string& body) const { return project.write("a.lua", on_init(body)), run(); }
    std::string check() const { return LoadError(Runtime(project.options()).check()).what(); }
    void link(const std::string& path, const fs::path& target) const {
        fs::create_symlink(target, project.folder() / path);
    }

    Project project{{kMain, scene_with("a.lua")}, {"a.lua", on_init("")}};
};

struct Encodings : GameFiles {
    const std::vector<Project::File> files{
        {"tutti.toml", "# Settings\nmain_scene = 'levels\\one.toml'\n"},
        {"levels/one.toml", "[[node]]\nname = 'level'\nprefab = 'res://my guard.toml'\n"},
        {"my guard.toml", "[[node]]\nname = 'guard'\nscripts = ['a.lua']\n"},
        {"a.lua", on_init("print(require('m') .. toast.load('d.json'):data().a .. toast.load('d.toml'):data().a)\n")},
        {"m.lua", "#!/usr/bin/env lua\n-- Text\nreturn [[1\n]]\n"},
        {"d.json", "{\n\"a\": 2}\n"},
        {"d.toml", "a = '''3\n4'''\n"}};

    template <class Change>
    std::string run_with(const Project::File& changed, const Change& change) const {
        for (const auto& [path, text] : files) project.write(path, path == changed.path ? change(text) : text);
        return run();
    }
};

TEST_F(Encodings, AMarkAndLineEndsChangeNothing) {
    using Text = const std::string&;
    for (const Project::File& file : files) {
        SCOPED_TRACE(file.path);
        EXPECT_EQ(run_with(file, [](Text text) { return "\xEF\xBB\xBF" + text; }), "1\n23\n4");
        EXPECT_EQ(run_with(file, [](Text text) { return with_line_ends(text, "\r\n"); }), "1\n23\n4");
        EXPECT_EQ(run_with(file, [](Text text) { return text.substr(0, text.find_last_not_of('\n') + 1); }),
                  "1\n23\n4");
        EXPECT_THAT(
            run_with(file, [](Text text) { return with_line_ends(text, "\r"); }),
            HasSubstr(file.path.ends_with(".toml") ? file.path + ":1: error: this line ends in CR" : "1\n23\n4"));
    }
}

TEST_F(Encodings, Utf16IsNamedWithOrWithoutAMark) {
    for (const Project::File& file : files)
        for (const std::string mark : {"", "\uFEFF"})
            for (const bool is_big : {false, true}) {
                const std::string start = mark.empty() ? "" : is_big ? "\xFE\xFF" : "\xFF\xFE";
                EXPECT_THAT(run_with(file, [&](const std::string& text) { return start + as_utf16(text, is_big); }),
                            HasSubstr(file.path + ":1: error: the file is saved as UTF-16"));
            }
}

TEST_F(GameFiles, Latin1IsNamedAtItsLine) {
    EXPECT_THAT(run("print(#'caf\xE9')"), AllOf(HasSubstr("a.lua:3: warning"), HasSubstr("Latin-1"), EndsWith("\n4")));
    project.write("d.json", "\n\"caf\xE9\"");
    EXPECT_THAT(run("toast.load('d.json')"), HasSubstr("d.json:2: error: the file is saved as Latin-1"));
    project.write("tutti.toml", "\n\n# caf\xE9");
    EXPECT_THAT(run(), HasSubstr("tutti.toml:3: error: the file is saved as Latin-1"));
}

TEST_F(GameFiles, ABackslashThatTomlTakesForAnEscapeIsExplained) {
    for (const std::string name : {"guard", "tower", "units"}) {
        project.write(kMain, "[[node]]\nname = 'a'\nscripts = [\"scripts\\" + name + ".lua\"]");
        EXPECT_THAT(run(), AllOf(HasSubstr("main.toml:3"), HasSubstr("write /"))) << name;
    }
}

TEST_F(GameFiles, AccentsMatchHoweverTheyAreWritten) {
    const std::vector<std::string> spellings{"\u00E9t\u00E9", "e\u0301te\u0301", "\u00E9te\u0301"};
    for (const std::string& on_disk : spellings) {
        project.write((std::filesystem::path(on_disk) / on_disk).string() + ".lua", "return {}");
        project.write(on_disk + "/d.json", "7");
        for (const std::string& typed : spellings) {
            EXPECT_EQ(run("local name, usual = '" + typed + "', '\u00E9t\u00E9'\n" + R"(
                assert(require(name .. '.' .. name) == require(usual .. '.' .. usual))
                local asset = toast.load(name .. '/d.json')
                print(asset:path() .. asset:data()))"),
                      "res://\u00E9t\u00E9/d.json7");
        }
        EXPECT_EQ(check(), "");
        fs::remove_all(project.folder() / on_disk);
    }
}

TEST_F(GameFiles, TheWrongLetterCaseIsNamedWithTheTrueSpelling) {
    for (const char* path : {"lib/\u00E9t\u00E9/util.lua", "pack/init.lua", "Art/icon.PNG"}) project.write(path, "");
    const auto spelled = [](const std::string& path) {
        return HasSubstr("letter case matters, and it is spelled \"" + path + '"');
    };
    for (const std::string name : {"LIB.\u00E9t\u00E9.util", "lib.E\u0301t\u00C9.util", "lib.\u00E9t\u00E9.Util"})
        EXPECT_THAT(run("require('" + name + "')"), spelled("lib/\u00E9t\u00E9/util.lua"));
    EXPECT_THAT(run("require('Pack')"), spelled("pack/init.lua"));
    EXPECT_THAT(run("toast.load('art/icon.png')"), spelled("Art/icon.PNG"));
    EXPECT_THAT(run("self:create('Scenes/main.toml')"), spelled(kMain));
    project.write(kMain, scene_with("A.lua"));
    EXPECT_THAT(run(), spelled("a.lua"));
    project.write("Tutti.toml", "");
    EXPECT_THAT(run(), spelled("Tutti.toml"));
}

TEST_F(GameFiles, AMisspeltOrMovedFileIsFoundAmongMany) {
    for (int number = 0; number < 100; ++number) project.write("units/soldier" + std::to_string(number) + ".lua", "");
    for (const std::string name : {"units.soldier42x", "nuits.soldier42", "soldier42"})
        EXPECT_THAT(run("require('" + name + "')"), HasSubstr("did you mean \"units/soldier42.lua\"")) << name;
}

TEST_F(GameFiles, AModuleLoadsOnceUnderEverySpelling) {
    project.write("lib/util/init.lua", "return {}");
    link("alias", "lib");
    link("short.lua", project.folder() / "lib/util/init.lua");
    EXPECT_EQ(
        run(R"(for _, name in ipairs({ 'lib/util', 'lib\\util', 'lib.util.init', 'res://lib/util', 'alias.util', 'short' }) do
                         assert(require(name) == require('lib.util'), name)
                     end
                     print('one'))"),
        "one");
}

TEST_F(GameFiles, AScriptReachedByALinkIsReloadedWithItsFile) {
    link("b.lua", "a.lua");
    project.write(kMain, scene_with("b.lua"));
    Runtime runtime(project.options());
    Log log;
    const std::unique_ptr<World> world = runtime.load(log.options());
    project.write("a.lua", "return { fresh = 5 }");
    world->reload({"a.lua"});
    world->step(0.1);
    EXPECT_EQ(world->root()->find("subject")->get("fresh").number(), 5);
}

TEST_F(GameFiles, LinksDoNotLeadOutOfTheProject) {
    const Project other{{"secret.lua", "return {}"}, {"secret.png", ""}, {"secret.toml", "[[node]]\nname = 'a'"}};
    link("out", other.folder());
    link("save", other.folder());
    for (const std::string name : {"secret", "absent"}) {
        for (const std::string type : {".lua", ".png", ".toml"}) link(name + type, other.folder() / (name + type));
        for (const std::string& path : {name, "out/" + name})
            for (const std::string use : {"require(path)", "toast.load(path .. '.png')", "toast.restore('slot')",
                                          "self:create(path .. '.toml')", "toast.store('slot', {})"})
                EXPECT_THAT(run(("local path = '" + path + "'\n").append(use)), HasSubstr("outside the project"))
                    << path << use;
    }
    EXPECT_FALSE(fs::exists(other.folder() / "slot.json"));
    EXPECT_THAT(check(), AllOf(HasSubstr("\"secret.lua\" is a link"), Not(HasSubstr("out/secret"))));
    link("tutti.toml", other.folder() / "absent.toml");
    EXPECT_THAT(run(), HasSubstr("\"tutti.toml\" is a link"));
}

using Limits = GameFiles;

TEST_F(Limits, AFileThatIsTooLargeIsNotRead) {
    for (const char* path : {"m.lua", "d.json", "d.toml"}) {
        project.write(path, "");
        fs::resize_file(project.folder() / path, std::uintmax_t{1} << 34U); // It takes no room.
    }
    EXPECT_THAT(run("require('m')"), HasSubstr("limit of 16 MiB"));
    EXPECT_THAT(run("toast.load('d.json')"), HasSubstr("limit of 256 MiB"));
    EXPECT_THAT(run("toast.load('d.toml')"), HasSubstr("limit of 256 MiB"));
}

TEST_F(Limits, DataNests200Deep) {
    const auto files_of_depth = [](int depth) {
        return std::vector<Project::File>{
            {"d.json", "\n" + repeated("[", depth) + "1.5" + repeated("]", depth)},
            {"d.toml", "\na = " + repeated("[", depth) + "1.5" + repeated("]", depth)},
            {"d.toml", "\n" + repeated("a.", depth - 1) + "a = 1.5"},
            {"d.toml", "\n[" + repeated("'a' . ", depth - 1) + "a]"},
            {"d.toml", "\na = " + repeated("{ b.c.d.e = ", depth / 4) + "1" + repeated("}", depth / 4)}};
    };
    for (const int depth : {200, 208, 200'000})
        for (const auto& [path, text] : files_of_depth(depth)) {
            project.write(path, text);
            EXPECT_THAT(run("print(type(toast.load('" + path + "'):data()))"),
                        HasSubstr(depth == 200 ? "table" : path + ":2: error: this is nested more than 200 deep"))
                << text.substr(0, 20);
        }
}

TEST_F(Limits, TextIsNotMistakenForNesting) {
    const std::string noise = repeated("[{.", 300);
    const std::string text = "# ' " + noise + "\na = '" + noise + "\\'\nb = \"\\\"" + noise + "\"\nc = '''" + noise +
                             "''''\nd = \"\"\"\n\"" + noise + "\"\"\"\"\"\ne = [''," + repeated("1.5, ", 300) + "]\n";
    project.write("d.toml", text);
    EXPECT_EQ(run("print(#toast.load('d.toml'):data().e)"), "301");
    project.write("d.toml", text + repeated("f.", 300) + "f = 1");
    EXPECT_THAT(run(), HasSubstr("d.toml:8: error: this is nested"));
}

/// Makes the main scene the first of `levels` prefabs, each of which holds the next as `keys` say.
void nest_prefabs(const Project& project, int levels, const std::string& keys) {
    const auto name = [](int level) { return level == 0 ? kMain : "p" + std::to_string(level) + ".toml"; };
    for (int level = 0; level < levels; ++level)
        project.write(name(level), "[[node]]\nname = 'a'\n" + keys + "\nprefab = '" + name(level + 1) + "'");
    project.write(name(levels), "[[node]]\nname = 'leaf'\nscripts = ['a.lua']");
}

TEST_F(Limits, APrefabBombIsRefusedByCounting) {
    // Each prefab that is spelled out warns of its variable.
    nest_prefabs(project, 9, "[[node]]\ncount = 10\nvars = { absent = 1 }");
    const std::string refusal = "p2.toml:3: error: this makes more than 4000000 nodes";
    EXPECT_EQ(run(), refusal);
    EXPECT_THAT(check(), AllOf(HasSubstr(refusal), HasSubstr("p6.toml:5: warning"), Not(HasSubstr("p5.toml"))));
}

TEST_F(Limits, PrefabsNest100Deep) {
    nest_prefabs(project, 100, "[[node]]");
    EXPECT_EQ(run("print(self:name())"), "leaf");
    nest_prefabs(project, 101, "[[node]]");
    EXPECT_THAT(run(), HasSubstr("prefabs are nested more than 100 deep"));
    EXPECT_THAT(check(), HasSubstr("prefabs are nested more than 100 deep"));
}

TEST_F(Limits, AFileNestsNodes1000Deep) {
    std::string chain, path;
    for (int level = 0; level < 99; ++level, path += level == 1 ? "a" : "/a")
        chain += "[[node]]\nname = 'a'\nparent = '" + path + "'\n";
    chain += "[[node]]\nparent = '" + path + "'";
    nest_prefabs(project, 10, chain);
    EXPECT_EQ(run("local n, node = 0, self\nwhile node:parent() do n, node = n + 1, node:parent() end\nprint(n)"),
              "1000");
    project.write("p10.toml", "[[node]]\nname = 'a'\n[[node]]\nname = 'b'");
    EXPECT_THAT(run(), HasSubstr("more than 1000 levels"));
}

TEST_F(Limits, ANameHas255Bytes) {
    EXPECT_EQ(run("print(#self:create('Node', { name = ('a'):rep(255) }):name())"), "255");
    project.write(kMain, "[[node]]\nname = '" + std::string(256, 'a') + "'");
    EXPECT_EQ(run(), kMain + ":2: error: a node's name has at most 255 bytes");
}

TEST_F(Limits, ModulesMayRequireEachOtherInALongChain) {
    constexpr int kLength = 300;
    for (int link = 0; link < kLength; ++link)
        project.write("m" + std::to_string(link) + ".lua",
                      "return function() return require('m" + std::to_string(link + 1) + "')() end");
    project.write("m" + std::to_string(kLength) + ".lua", "local n = 0\nreturn function() n = n + 1 return n end");
    EXPECT_THAT(run("print(require('m0')())"), AllOf(HasSubstr("m300.lua changes its state"), EndsWith("\n1")));
}

} // namespace
} // namespace tutti::test
