#include "support/host_types.h"
#include "support/project.h"
#include "support/seeds.h"

#include <map>
#include <random>

#include <gmock/gmock.h>

namespace tutti::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

constexpr const char* kSceneFile = "scenes/main.toml";
const std::string kLevel = "[[node]]\nname = \"level\"\n";
const std::string kGuard = kLevel + "\n[[node]]\nname = \"guard\"\ntype = \"Probe\"\nscripts = [\"guard.lua\"]\n";

std::string guard_script(const std::string& speed = "M.speed = 3.5", const std::string& more = "") {
    return "local M = {}\n" + speed + R"(
M.mark = 0
M.motto = ""
M.target = Node
M.route = { Node }
M.stops = { 1 }
M.combat = { damage = 4, crits = { chance = 0.1 } }
)" + more + "\nreturn M\n";
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    const std::size_t at = text.find(from);
    return at == std::string::npos ? "no " + from : text.replace(at, from.size(), to);
}

Table list(Values items) { return {std::move(items), {}}; }

struct Editing : testing::Test {
    Editing() {
        register_host_types(runtime.types());
        project.write("guard.lua", guard_script());
        project.write("prefabs/tower.toml", R"([[node]]
name = "tower"
type = "Node3D"
[[node]]
name = "top"
[[node]]
name = "gun"
parent = "top"
type = "Node3D"
scripts = ["guard.lua"]
vars = { speed = 5 }
)");
    }

    void open(const std::string& text) {
        workspace.reset();
        project.write(kSceneFile, text);
        workspace = runtime.edit({.log = log.sink(), .watch = true});
    }
    void change_on_disk(const std::string& path, const std::string& text) const {
        project.write(path, text);
        workspace->step(0.1);
    }
    Node& node(const std::string& query) const { return *workspace->editor().root()->find(query); }
    void set(const std::string& query, std::string_view name, const Value& value) const {
        workspace->set(node(query), name, value);
    }
    std::string on_disk() const { return read_file(project.folder() / kSceneFile); }
    std::string saved() const { return workspace->save(false), on_disk(); }

    Project project;
    Runtime runtime{project.options(2)};
    Log log;
    std::unique_ptr<Workspace> workspace;
};

TEST_F(Editing, AValueIsChangedWhereItStandsInEachFormOfTable) {
    const std::vector<std::array<std::string, 2>> cases{
        {"vars = { speed = 2.0 }  # slow\n", "vars = { speed = 2.0, combat.damage = 6 }  # slow\n"},
        {"vars = {combat={damage=5}}\n", "vars = {combat={damage=6}}\n"},
        {"vars = {}\n", "vars = { combat.damage = 6 }\n"},
        {"vars.motto = 'é—' # one\n\n# two\n", "vars.motto = 'é—' # one\nvars.combat.damage = 6\n\n# two\n"},
        {"vars = { motto = \"é—😀\", combat.damage = 1 }", "vars = { motto = \"é—😀\", combat.damage = 6 }"},
        {"[node.vars]\n  speed = 1\n", "[node.vars]\n  speed = 1\n  combat.damage = 6\n"},
        {"[node.vars.combat]\n", "[node.vars.combat]\ndamage = 6\n"},
        {"[node.vars.combat.crits]\nchance = 1\n", "vars.combat.damage = 6\n[node.vars.combat.crits]\nchance = 1\n"},
        {"vars.motto = '''\n[[node]]\n# no'''\n", "vars.motto = '''\n[[node]]\n# no'''\nvars.combat.damage = 6\n"},
    };
    for (const auto& [before, after] : cases) {
        open(kGuard + before);
        set("guard", "combat/damage", 6);
        EXPECT_EQ(saved(), kGuard + after);
    }
}

TEST_F(Editing, AnArrayKeepsTheLinesAndCommentsOfItsOtherItems) {
    const std::string stops = "vars.stops = [\n  1, # gate\n  2, # well\n  3, # keep\n]\n";
    const std::vector<std::pair<Table, std::string>> cases{
        {list({1, 7, 3}), replaced(stops, "2,", "7,")},
        {list({1, 3}), replaced(stops, "2, ", "")},
        {list({1, 2, 3, 4, 5}), replaced(stops, "]", "  4,\n  5,\n]")},
        {list({0, 1, 2, 3}), replaced(stops, "  1,", "  0,\n  1,")},
    };
    for (const auto& [items, after] : cases) {
        open(kGuard + stops);
        set("guard", "stops", items);
        EXPECT_EQ(saved(), kGuard + after);
    }
}

TEST_F(Editing, AFileKeepsItsMarkItsLineEndsItsSpellingsAndItsMode) {
    const std::string text = "\xEF\xBB\xBF[[node]]\r\nname = \"é\"\r\ntype = \"Probe\"\r\n"
                             "fields = { m_health = 1, position = [0.0, 1e1, 0x2] }";
    open(text);
    fs::permissions(project.folder() / kSceneFile, fs::perms(0664));
    EXPECT_EQ(saved(), text);
    set("é", "health", 0.1F);
    set("é", "position", Vec3(0.1F, 10, 2));
    workspace->add(node("é"), "Node3D", "");
    EXPECT_EQ(saved(), replaced(replaced(text, "= 1,", "= 0.1,"), "0.0", "0.1") +
                           "\r\n\r\n[[node]]\r\nname = \"Node3D\"\r\ntype = \"Node3D\"\r\n");
    EXPECT_EQ(fs::status(project.folder() / kSceneFile).permissions(), fs::perms(0664));
}

TEST_F(Editing, EveryKindOfValueComesBackFromTheFile) {
    project.write("a b.png", "picture");
    open(kGuard);
    const std::map<std::string, Value> values{
        {"enabled", false},
        {"precise", 1.0 / 3},
        {"big", std::int64_t{1} << 62},
        {"label", "\"quoted\" \\ \n\t\x01 ''' é # ]"},
        {"uv", Vec2(1e-30F, -3e30F)},
        {"glow", Color4{0.1F, 0.2F, 0.3F, 0.4F}},
        {"rotation", Quat(0.5F, 0.5F, -0.5F, 0.5F)},
        {"buddy", node("guard").id()},
        {"icon", workspace->editor().load_asset("a b.png")},
        {"numbers", Table()},
        {"points", list({Vec3(1, 2, 3), Vec3(0.25F)})},
        {"speed", -INFINITY},
        {"route", list({node("level").id(), node("guard").id()})},
    };
    for (const auto& [name, value] : values) set("guard", name, value);
    workspace->save(false);
    EXPECT_EQ(dump_of(*runtime.load(log.options())), dump_of(workspace->editor()));
    EXPECT_EQ(node("guard").get("label"), values.at("label"));
    EXPECT_EQ(log.text(), "");
}

TEST_F(Editing, WhatAFileCannotHoldIsRefusedAndChangesNothing) {
    open(kGuard);
    const std::string before = dump_of(workspace->editor());
    EXPECT_THROW(set("guard", "speed", "fast"), Error);
    EXPECT_THROW(set("guard", "mark", 2.5), Error);
    EXPECT_THROW(set("guard", "small", 300), Error);
    EXPECT_THROW(set("guard", "motto", "\xFF"), Error);
    EXPECT_THROW(set("guard", "buddy", node("level").id()), Error);
    EXPECT_THROW(set("guard", "world_position", Vec3(1)), Refusal);
    EXPECT_THROW(workspace->add(node("guard"), kSceneFile, ""), Error);
    EXPECT_THROW(workspace->rename(node("guard"), "a/b"), Error);
    EXPECT_THROW(workspace->remove(node("level")), Refusal);
    EXPECT_THROW(workspace->set_scripts(node("guard"), {"../outside.lua"}), Error);
    EXPECT_THROW(workspace->undo(), Refusal);
    EXPECT_EQ(dump_of(workspace->editor()), before);
    EXPECT_FALSE(workspace->has_unsaved_edits());

    Node& made = node("guard").create("Node3D");
    EXPECT_THROW(workspace->set(made, "position", Vec3(1)), Refusal);
    EXPECT_THROW(set("guard", "target", made.id()), Refusal);
    EXPECT_EQ(saved(), kGuard);
}

TEST_F(Editing, AnEditInsideAnInstanceIsAnOverrideAndOneToACopyIsItsOwn) {
    const std::string towers = kLevel + "[[node]]\nprefab = \"prefabs/tower.toml\"\n";
    open(towers);
    set("tower/gun", "speed", 5);
    EXPECT_FALSE(workspace->has_unsaved_edits());
    set("tower/gun", "speed", 3.5);
    EXPECT_EQ(saved(), towers + "overrides.\"top/gun\".vars.speed = 3.5\n");
    EXPECT_THAT([&] { workspace->remove(node("tower/gun")); }, ThrowsMessage<Refusal>(HasSubstr("prefabs/tower.toml")));

    open(towers + "count = 3\n");
    set("tower_2/gun", "target", node("tower_3").id());
    workspace->remove(node("tower_1"));
    workspace->rename(node("tower_3"), "keep");
    EXPECT_EQ(saved(), towers + "count = 3\ncopies.2.overrides.\"top/gun\".vars.target = \"node://root/keep\"\n"
                                "copies.1.removed = true\ncopies.3.name = \"keep\"\n");
}

TEST_F(Editing, AMovedNodeKeepsItsPlaceItsChildrenAndThoseWhoReferToIt) {
    const std::string moved = "\n# The first.\n[[node]]\nname = \"a\"\ntype = \"Node3D\"\n";
    const std::string child = "\n[[node]]\nname = \"b\"\nparent = \"a\"\n";
    const std::string hill = "\n[[node]]\nname = \"hill\"\ntype = \"Node3D\"\nfields.position = [0, 0, 5]\n"
                             "interacts_with = [\"node://root/a/b\"]\n";
    open(kLevel + moved + child + hill);
    workspace->move(node("a"), node("hill"));
    EXPECT_EQ(saved(), kLevel + hill + moved + "parent = \"hill\"\nfields.position = [0, 0, -5]\n" +
                           replaced(child, "\"a\"", "\"hill/a\""));
    workspace->undo();
    EXPECT_EQ(saved(), kLevel + moved + child + hill);
}

TEST_F(Editing, AReferenceKeepsItsNodeWhenAMovedNamesakeComesBeforeIt) {
    open(kGuard + R"(vars.target = "node://root/camp/flag"
[[node]]
name = "camp"
[[node]]
name = "cart"
[[node]]
name = "flag"
parent = "cart"
[[node]]
name = "pole"
parent = "camp"
[[node]]
name = "flag"
parent = "camp/pole"
)");
    workspace->move(node("cart"), node("camp"));
    EXPECT_EQ(node("guard").get("target"), Value(node("pole/flag").id()));
}

TEST_F(Editing, ARemovedNodeTakesItsOwnCommentAndUnsetsReferences) {
    const std::string references = "vars = { target = \"node://root/a\", route = [\"node://root/a\", \"guard\"] }\n";
    const std::string rest = "\n# --- Props ---\n\n[[node]]\nname = \"b\"\n";
    open(kGuard + references + "\n# About a.\n[[node]]\nname = \"a\"\n" + rest);
    workspace->remove(node("a"));
    EXPECT_EQ(saved(), kGuard + "vars = { target = \"\", route = [\"guard\"] }\n" + rest);
}

TEST_F(Editing, WhatScriptsChangeIsSavedButForWhatTheyDoAsTheyStart) {
    project.write("guard.lua", guard_script("M.speed = 3.5", R"(
function M:init() self.speed = 9; self:create("Node") end
function M:editorTick() self.position = vec3(1, 0, 0); self.combat.damage = 0.5 end
function M:save() self.motto = "baked" end
function M:destroy() toast.store("progress", {}) end)"));
    open(kGuard);
    workspace->step(0.1);
    workspace->rename(node("level"), "camp");
    EXPECT_EQ(saved(), replaced(kGuard, "level", "camp") + "fields.position = [1, 0, 0]\nvars.motto = \"baked\"\n");
    workspace->step(0.1);
    EXPECT_THAT(log.text(), HasSubstr("combat/damage takes int"));
    EXPECT_FALSE(fs::exists(project.folder() / "save"));
}

TEST_F(Editing, PlayRunsACopyWithTheEditsAndLeavesTheEditorAlone) {
    project.write("guard.lua",
                  guard_script("M.speed = 3.5", "function M:tick() self.mark = self.mark + self.speed end"));
    open(kGuard);
    set("guard", "speed", 2);
    node("guard").set("motto", "by the host");
    const std::string before = dump_of(workspace->editor());
    workspace->play();
    for (int frame = 0; frame < 3; ++frame) workspace->step(0.1);
    Node& guard = *workspace->playing()->root()->find("guard");
    EXPECT_EQ(guard.world().kind(), WorldKind::Play);
    EXPECT_EQ(guard.get("mark"), Value(6));
    EXPECT_EQ(guard.get("motto"), Value("by the host"));
    EXPECT_THROW(set("guard", "speed", 1), Refusal);
    workspace->stop();
    EXPECT_EQ(dump_of(workspace->editor()), before);
    EXPECT_EQ(on_disk(), kGuard);
}

TEST_F(Editing, ASyntaxErrorKeepsTheOldCodeAndEveryValueThroughSavingReopeningAndPlay) {
    open(kGuard);
    set("guard", "speed", 6);
    change_on_disk("guard.lua", "local M = {");
    set("guard", "mark", 1);
    const std::string tuned = saved();
    EXPECT_EQ(tuned, kGuard + "vars.speed = 6\nvars.mark = 1\n");
    workspace->open(kSceneFile);
    EXPECT_EQ(node("guard").get("speed"), Value(6));
    workspace->play();
    EXPECT_EQ(workspace->playing()->root()->find("guard")->get("speed"), Value(6));

    open(tuned); // Another process knows no old code.
    set("guard", "count", 2);
    EXPECT_EQ(saved(), tuned + "fields.count = 2\n");
    change_on_disk("guard.lua", guard_script());
    EXPECT_EQ(node("guard").get("speed"), Value(6));
    EXPECT_EQ(saved(), tuned + "fields.count = 2\n");
}

TEST_F(Editing, AValueOutlivesItsVariableAndFollowsItsNewName) {
    open(kGuard);
    set("guard", "speed", 6);
    change_on_disk("guard.lua", guard_script("M.pace = 1.0"));
    EXPECT_EQ(saved(), kGuard + "vars.speed = 6\n");
    change_on_disk("guard.lua", guard_script("---@formerly speed\nM.pace = 1.0"));
    EXPECT_EQ(node("guard").get("pace"), Value(6));
    set("guard", "pace", 7);
    EXPECT_EQ(saved(), kGuard + "vars.pace = 7\n");
}

TEST_F(Editing, AVariableThatComesBackShowsWhatTheFileSays) {
    open(kGuard + "count = 2\nvars.pace = 5\ncopies.2.vars.speed = 8\n");
    change_on_disk("guard.lua", guard_script("M.pace = 1.0"));
    EXPECT_EQ(node("guard_2").get("pace"), Value(5));
    open(on_disk());
    change_on_disk("guard.lua", guard_script());
    EXPECT_EQ(node("guard_2").get("speed"), Value(8));
    change_on_disk("guard.lua", guard_script("---@formerly speed\nM.pace = 1.0"));
    open(on_disk());
    EXPECT_EQ(node("guard_2").get("pace"), Value(8));
}

TEST_F(Editing, ASceneThatNoLongerFitsItsScriptsOrPrefabsOpensSoThatItCanBeMended) {
    const std::string tower = "[[node]]\nprefab = \"prefabs/tower.toml\"\noverrides.gone.enabled = false\n";
    open(kGuard + "vars = { speed = \"fast\", target = \"nobody\" }\n" + tower);
    workspace->step(0.1);
    EXPECT_THAT(log.text(), testing::AllOf(HasSubstr("speed takes number"), HasSubstr("nobody"), HasSubstr("gone")));
    EXPECT_THROW(workspace->play(), LoadError);
    EXPECT_EQ(saved(), kGuard + "vars = { speed = \"fast\", target = \"nobody\" }\n" + tower);
    set("guard", "speed", 3.5);
    set("guard", "target", {});
    workspace->remove(node("tower"));
    EXPECT_NO_THROW(workspace->play());
}

TEST_F(Editing, AReferenceFollowsARenameWhileItsScriptIsBroken) {
    project.write("guard.lua", "local M = {");
    open(kGuard + "vars.route = [\"node://root/boss\"]\n[[node]]\nname = \"boss\"\n");
    workspace->rename(node("boss"), "king");
    EXPECT_EQ(saved(), kGuard + "vars.route = [\"node://root/king\"]\n[[node]]\nname = \"king\"\n");
}

TEST_F(Editing, ANewDefaultReachesOnlyTheNodesThatHaveNoValueOfTheirOwn) {
    open(kGuard + "count = 2\ncopies.2.vars.speed = 3.5\n");
    change_on_disk("guard.lua", guard_script("M.speed = 8.0"));
    EXPECT_EQ(node("guard_1").get("speed"), Value(8));
    EXPECT_EQ(node("guard_2").get("speed"), Value(3.5));
    EXPECT_EQ(saved(), kGuard + "count = 2\ncopies.2.vars.speed = 3.5\n");
}

TEST_F(Editing, AFileThatChangedOnDiskIsFollowedUnlessThereAreEditsToLose) {
    open(kGuard);
    change_on_disk(kSceneFile, kGuard + "vars.mark = 1\n");
    EXPECT_EQ(node("guard").get("mark"), Value(1));

    set("guard", "speed", 6);
    change_on_disk(kSceneFile, kGuard + "vars.mark = 2\n");
    EXPECT_THROW(workspace->save(false), Refusal);
    EXPECT_EQ(on_disk(), kGuard + "vars.mark = 2\n");
    const std::string mine = kGuard + "vars.mark = 1\nvars.speed = 6\n";
    EXPECT_EQ(read_file(project.folder() / workspace->save_aside()), mine);
    EXPECT_NE(workspace->save_aside(), workspace->save_aside());
    workspace->save(true);
    EXPECT_EQ(on_disk(), mine);
}

TEST_F(Editing, APrefabThatChangesOnDiskIsShownWithTheEditsKept) {
    open(kLevel + "[[node]]\nprefab = \"prefabs/tower.toml\"\n");
    set("tower/gun", "mark", 1);
    const std::string prefab = read_file(project.folder() / "prefabs/tower.toml");
    change_on_disk("prefabs/tower.toml", "[[node");
    EXPECT_THROW(workspace->rename(node("tower"), "keep"), Error);
    change_on_disk("prefabs/tower.toml", replaced(prefab, "= 5", "= 7"));
    EXPECT_EQ(node("tower/gun").get("speed"), Value(7));
    EXPECT_EQ(node("tower/gun").get("mark"), Value(1));
}

/// Edits a scene at random. Each node that has the script bears a mark, by which references are followed.
struct RandomEditing : Editing {
    std::size_t below(std::size_t limit) { return random() % limit; }
    std::vector<Node*> nodes() const {
        std::vector<Node*> all{workspace->editor().root()};
        for (std::size_t next = 0; next < all.size(); ++next)
            std::ranges::copy(all[next]->children(), back_inserter(all));
        return all;
    }
    static double mark_of(Node* node) {
        try {
            return node ? node->get("mark").number() : 0;
        } catch (const Error&) {
            return 0;
        }
    }
    std::map<double, double> targets() const {
        std::map<double, double> by_mark;
        for (Node* one : nodes())
            if (const double mark = mark_of(one); mark != 0) {
                const Value target = one->get("target");
                by_mark[mark] = target.is_nil() ? 0 : mark_of(one->world().resolve(target.as<NodeId>()));
            }
        return by_mark;
    }

    void tune(Node& one, Node& other) {
        Table stops;
        for (std::size_t count = below(5); count > 0; --count) stops.items.emplace_back(below(3));
        const std::vector<std::pair<const char*, Value>> choices{
            {"stops", stops},          {"combat/crits/chance", below(4)},     {"target", other.id()},
            {"target", other.id()},    {"position", Vec3(below(3), 0.5F, 0)}, {"route", list({other.id(), one.id()})},
            {"enabled", below(2) == 0}};
        const auto& [name, value] = choices[below(choices.size())];
        workspace->set(one, name, value);
    }
    void restructure(Node& one, Node& other) {
        const std::string name(1, "abc"[below(3)]);
        switch (below(7)) {
        case 0: return workspace->remove(one);
        case 1: workspace->add(one, below(2) == 0 ? "Node3D" : "prefabs/tower.toml", name); return;
        case 2:
        case 3: return workspace->rename(one, name);
        default: return workspace->move(one, other);
        }
    }

    std::mt19937_64 random;
};

TEST_F(RandomEditing, TheFileSaysWhatTheEditorShowsAndUndoGivesBackEveryByte) {
    const std::string guard = "type = \"Node3D\"\nscripts = [\"guard.lua\"]\n";
    const std::string scene =
        "# A camp.\n" + kLevel + "\n[[node]]\nname = \"a\"\n" + guard +
        "vars = { stops = [1, 2], target = \"b\" } # inline\n\n[[node]]\nname = \"b\"\nparent = \"a\"\n" + guard +
        "[node.vars]\nstops = [\n  1, # one\n  2\n]\n[node.vars.combat]\ndamage = 1\n" +
        "\n# Loose.\n\n[[node]]\nname = \"guard\"\ncount = 3\n" + guard +
        "vars.target = \"node://root/a/b\"\n\n[[node]]\nprefab = \"prefabs/tower.toml\"\ncount = 2";
    for (const std::uint64_t seed : seeds(4)) {
        SCOPED_TRACE(seed);
        random.seed(seed);
        open(scene);
        int marks = 0;
        for (Node* one : nodes())
            if (one->name() != "level" && one->name() != "top" && !one->name().starts_with("tower"))
                workspace->set(*one, "mark", ++marks);

        for (int turn = 0; turn < 40; ++turn) {
            const std::vector<Node*> all = nodes();
            const std::map<double, double> before = targets();
            const std::string state = dump_of(workspace->editor());
            const bool tunes = below(2) == 0;
            Node& one = *all[below(all.size())];
            Node& other = *all[below(all.size())];
            try {
                tunes ? tune(one, other) : restructure(one, other);
            } catch (const LoadError& failure) {
                FAIL() << failure.what() << "\n" << saved();
            } catch (const Error& refusal) {
                ASSERT_THAT(refusal.what(), Not(HasSubstr("cannot hold"))) << saved();
                ASSERT_EQ(dump_of(workspace->editor()), state);
            }
            const std::map<double, double> after = targets();
            for (const auto& [mark, target] : after)
                ASSERT_TRUE(tunes || target == (after.contains(before.at(mark)) ? before.at(mark) : 0)) << saved();
        }
        EXPECT_THAT(saved(), HasSubstr("# Loose."));
        ASSERT_EQ(dump_of(*runtime.load(log.options())), dump_of(workspace->editor())) << on_disk();
        const std::string edited = dump_of(workspace->editor());
        EXPECT_THROW(while (true) workspace->undo(), Refusal);
        ASSERT_EQ(saved(), scene);
        ASSERT_EQ(dump_of(*runtime.load(log.options())), dump_of(workspace->editor()));
        EXPECT_THROW(while (true) workspace->redo(), Refusal);
        ASSERT_EQ(dump_of(workspace->editor()), edited);
    }
}

} // namespace
} // namespace tutti::test
