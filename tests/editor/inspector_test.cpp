#include "support/host_types.h"
#include "support/project.h"

#include <tutti/inspector.h>

#include <future>

#include <gmock/gmock.h>
#include <httplib.h>
#include <nlohmann/json.hpp>

namespace tutti::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

const std::string kScene = R"([[node]]
name = "level"

[[node]]
name = "guard"
type = "Probe"
scripts = ["guard.lua"]
tags = ["enemy"]
fields = { position = [0, 4, 0], scale = [2, 2, 2] }
vars = { speed = 2.0 }

[[node]]
name = "hat"
type = "Node3D"
parent = "guard"
count = 2
fields.position = [0, 0, 1]
)";

struct Inspecting : testing::Test {
    Inspecting() {
        register_host_types(runtime.types());
        project.write("scenes/main.toml", kScene);
        project.write("guard.lua", R"(local M = {}
---Metres a second.
---@range 0 20
M.speed = 3.5
M.target = Node3D
M.icon2 = Texture
M.ticks = 0
function M:init() print("<b>ready</b> \xFF") end
function M:tick() self.ticks = self.ticks + 1 end
return M)");
    }

    void edit() {
        workspace = runtime.edit({.log = log.sink(), .watch = true});
        inspector = std::make_unique<Inspector>(*workspace, InspectorOptions{0});
    }
    void run() {
        game = runtime.load(log.options());
        inspector = std::make_unique<Inspector>(*game, InspectorOptions{0});
    }
    std::string address() const { return inspector->url().substr(0, inspector->url().find("/?")); }
    std::string token() const { return inspector->url().substr(inspector->url().find('=') + 1); }

    /// Steps the world while a client does something.
    httplib::Response meanwhile(const std::function<httplib::Result(httplib::Client&)>& action) const {
        auto reply = std::async(std::launch::async, [&] {
            httplib::Client client(address());
            client.set_read_timeout(60);
            httplib::Result result = action(client);
            return result ? *result : httplib::Response();
        });
        while (reply.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready)
            game ? game->step(0.01) : workspace->step(0.01);
        return reply.get();
    }
    httplib::Response fetch(const std::string& path, const httplib::Headers& headers = {}) const {
        return meanwhile([&](httplib::Client& client) { return client.Get(path, headers); });
    }
    httplib::Response send(const std::string& command, const std::string& body) const {
        return meanwhile(
            [&](httplib::Client& client) { return client.Post("/api/" + command, bearer(), body, "text/plain"); });
    }
    httplib::Headers bearer() const { return {{"Authorization", "Bearer " + token()}}; }

    static Json accepted(const httplib::Response& response) {
        EXPECT_EQ(response.status, 200) << response.body;
        return Json::parse(response.body);
    }
    Json ask(const std::string& question) const { return accepted(fetch("/api/" + question, bearer())); }
    Json order(const std::string& command, const std::string& body = "") const { return accepted(send(command, body)); }
    Json variable(int index) const { return ask("node?node=level/guard")["scripts"][0]["variables"][index]; }
    std::string on_disk() const { return read_file(project.folder() / "scenes/main.toml"); }

    Project project;
    Runtime runtime{project.options(2)};
    Log log;
    std::unique_ptr<Workspace> workspace;
    std::unique_ptr<World> game;
    std::unique_ptr<Inspector> inspector;
};

TEST_F(Inspecting, OnlyALocalClientWithTheTokenGetsIn) {
    edit();
    const std::string status = "/api/status?token=" + token();
    EXPECT_EQ(fetch(status).status, 200);
    EXPECT_EQ(fetch("/?token=" + token()).status, 200);
    EXPECT_EQ(fetch(status, {{"Origin", address()}}).status, 200);
    EXPECT_EQ(fetch(status, {{"Host", "localhost:9"}, {"Range", "bytes=90000-"}}).status, 200);
    for (const std::string path : {"/", "/index.html", "/api/status", "/api/status?token=", "/api/events?token=0"})
        EXPECT_EQ(fetch(path).status, 401) << path;
    for (const char* host : {"example.test", "127.0.0.1.example.test", "localhost:1@example.test"})
        EXPECT_EQ(fetch(status, {{"Host", host}}).status, 403) << host;
    for (const char* origin : {"http://example.test", "null", "http://127.0.0.1:1"})
        EXPECT_EQ(fetch(status, {{"Origin", origin}}).status, 403) << origin;
    EXPECT_EQ(fetch("/../guard.lua", bearer()).status, 404);
}

TEST_F(Inspecting, TheTokenOutlastsARestartAndAPortIsNotShared) {
    edit();
    const std::string first = token();
    game = runtime.load(log.options());
    EXPECT_THROW(Inspector(*game, {std::stoi(address().substr(address().rfind(':') + 1))}), Error);
    inspector = std::make_unique<Inspector>(*game, InspectorOptions{0});
    EXPECT_EQ(token(), first);
}

TEST_F(Inspecting, ABadRequestGetsAClearAnswerAndChangesNothing) {
    edit();
    const std::string guard = R"({"node": "level/guard", )";
    const std::vector<std::tuple<std::string, std::string, int, std::string>> cases{
        {"set", "{", 400, "not JSON"},
        {"set", "[]", 400, "object"},
        {"set", std::string(100, '['), 413, "32 deep"},
        {"set", guard + R"("path": "speed"})", 400, "value"},
        {"set", guard + R"("path": "sped", "value": 1})", 400, "speed"},
        {"set", guard + R"("path": "speed", "valeu": 1})", 400, "value"},
        {"set", guard + R"("path": "speed", "value": "fast"})", 400, "takes number"},
        {"set", guard + R"("path": "speed", "value": 21})", 400, "0 to 20"},
        {"set", guard + R"("path": "speed", "value": 1, "script": 1})", 400, "no script 1"},
        {"set", guard + R"("path": "position", "value": [1, 2, 1e39]})", 400, "3 numbers"},
        {"set", guard + R"("path": "target", "value": "level"})", 400, "takes Node3D"},
        {"set", guard + R"("path": "icon2", "value": "guard.lua"})", 400, "takes Texture"},
        {"set", guard + R"("path": "icon2", "value": "../a.png"})", 400, "outside the project"},
        {"set", guard + R"("path": "alive", "value": true})", 400, "read-only"},
        {"set", guard + R"("path": "words", "value": [null]})", 400, "without nulls"},
        {"remove", R"({"node": 99})", 404, "no node"},
        {"remove", R"({"node": 18446744073709551615})", 404, "no node"},
        {"remove", R"({"node": -1})", 400, "id or path"},
        {"add", R"({"parent": 1, "type": "Node3d"})", 400, "Node3D"},
        {"add", R"({"parent": 1, "type": "Node", "name": "guard"})", 409, "already"},
        {"move", guard + R"("parent": "level/guard/hat_1"})", 400, "descendant"},
        {"open", R"({"scene": "/etc/hostname"})", 400, "outside the project"},
        {"open", R"({"scene": "guard.lua"})", 400, "guard.lua:1"},
        {"pause", "", 409, "nothing is playing"},
        {"status", "", 405, "GET"},
        {"svae", "", 404, "save"},
    };
    const Json before = ask("node?node=2");
    for (const auto& [command, body, status, hint] : cases) {
        const httplib::Response response = send(command, body);
        EXPECT_EQ(response.status, status) << body;
        EXPECT_THAT(Json::parse(response.body)["error"].get<std::string>(), HasSubstr(hint));
    }
    EXPECT_EQ(ask("node?node=2"), before);
    EXPECT_EQ(ask("status")["undo"], Json());
}

TEST_F(Inspecting, ANodeIsDescribedWithItsSchemaAndDefaults) {
    edit();
    EXPECT_EQ(variable(0),
              Json::parse(R"({"path": "speed", "type": "number", "array": false, "default": 3.5, "value": 2,
                                           "range": [0, 20], "tooltip": "Metres a second.", "readonly": false})"));
    order("set", R"({"node": 2, "script": 0, "path": "target", "value": "level/guard/hat_2"})");
    EXPECT_EQ(variable(1)["value"], Json::parse(R"({"id": 4, "path": "level/guard/hat_2"})"));
    EXPECT_EQ(ask("node?node=2")["tags"], Json::array({"enemy"}));
    EXPECT_EQ(ask("node?node=4")["fields"][0]["default"], Json({0, 0, 1}));
    EXPECT_EQ(ask("files?accepts=Prefab")["files"], Json::array({"res://scenes/main.toml"}));
    EXPECT_EQ(ask("log")["lines"][0]["text"], "<b>ready</b> \uFFFD");
}

TEST_F(Inspecting, AGestureIsOneUndoAndAResetTakesTheSettingOut) {
    edit();
    for (const char* x : {"2", "4"})
        order("place", std::string(R"({"node": 3, "gesture": "drag", "position": [)") + x + ", 4, 0]}");
    EXPECT_EQ(ask("poses")["poses"][1]["position"], Json({4, 4, 0}));
    EXPECT_EQ(order("undo")["unsaved"], false);
    order("redo");
    order("reset", R"({"node": 2, "path": "speed"})");
    order("reset", R"({"node": 2, "path": "position"})");
    order("set", R"({"node": 4, "path": "scale", "value": [3, 3, 3], "all": true})");
    order("save");
    EXPECT_THAT(on_disk(), HasSubstr("fields = { scale = [2, 2, 2] }\n\n[[node]]"));
    EXPECT_THAT(on_disk(), HasSubstr("copies.1.fields.position = [2, 0, 0]\nfields.scale = [3, 3, 3]\n"));
}

TEST_F(Inspecting, NothingIsDroppedOrOverwrittenUntilTheUserChooses) {
    edit();
    const auto choice = [&](const char* command) { return Json::parse(send(command, "").body)["choice"]; };
    EXPECT_EQ(order("step")["frame"], 1);
    EXPECT_EQ(order("set", R"({"node": 2, "path": "target", "value": 3})")["tuned"], 1);
    EXPECT_EQ(variable(3)["value"], 1);
    EXPECT_EQ(choice("stop"), "keep");
    EXPECT_EQ(order("stop", R"({"keep": true})")["mode"], "editor");
    EXPECT_EQ(variable(1)["value"]["id"], 3);
    EXPECT_EQ(variable(3)["value"], 0);

    EXPECT_EQ(choice("open"), "discard");
    project.write("scenes/main.toml", kScene + "# theirs\n");
    EXPECT_EQ(choice("save"), "overwrite");
    EXPECT_EQ(ask("status")["conflict"], true);
    order("open", R"({"discard": true})");
    EXPECT_EQ(variable(1)["value"], Json());
    EXPECT_THAT(on_disk(), Not(HasSubstr("target")));
}

TEST_F(Inspecting, WhatWasTunedInPlayFollowsARenamedVariableAndOutlastsTheInspector) {
    edit();
    order("play");
    order("set", R"({"node": 2, "path": "speed", "value": 7})");
    project.write("guard.lua", script("\n---@formerly speed\nM.pace = 1.0"));
    workspace->step(0.01);
    inspector->keep_tuned_values();
    workspace->save(false);
    EXPECT_THAT(on_disk(), HasSubstr("vars = { pace = 7 }"));
}

TEST_F(Inspecting, ARunningGameIsPausedSteppedTimedAndFollowed) {
    run();
    order("pause");
    const Json whole = ask("tree");
    EXPECT_EQ(whole["nodes"].size(), 4);
    const std::uint64_t frame = game->frame();
    order("step");
    EXPECT_EQ(game->frame(), frame + 1);
    const Json span = ask("profile")["spans"][0];
    EXPECT_EQ(span["name"], "guard.lua");
    EXPECT_EQ(span["calls"], 1);

    const Json added = order("add", R"({"parent": "level", "type": "Node"})")["id"];
    order("rename", Json{{"node", added}, {"name", "box"}}.dump());
    order("remove", R"({"node": "level/guard/hat_1"})");
    const Json news = ask("tree?since=" + whole["revision"].dump());
    EXPECT_EQ(news["complete"], false);
    EXPECT_EQ(news["removed"], Json::array({whole["nodes"][2][0]}));
    ASSERT_EQ(news["nodes"].size(), 1);
    EXPECT_EQ(news["nodes"][0][3], "box");
    EXPECT_EQ(send("save", "").status, 409);
}

TEST_F(Inspecting, ValuesStreamAndAStreamThatIsClosedFreesItsPlace) {
    run();
    for (int round = 0; round < 10; ++round) {
        std::string events;
        meanwhile([&](httplib::Client& client) {
            return client.Get("/api/events?node=level/guard", bearer(), [&](const char* bytes, std::size_t size) {
                events.append(bytes, size);
                return events.find("event: node") == events.rfind("event: node");
            });
        });
        EXPECT_THAT(events, HasSubstr("event: status\ndata: {\"project\""));
    }
}

} // namespace
} // namespace tutti::test
