// What the source pass learns about a file.
#include "source/source_pass.h"

#include <gmock/gmock.h>

namespace tutti::lua {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Modules are named for their effects.
std::optional<Effects> effects_of(std::string_view module) {
    if (module == "unknown") return std::nullopt;
    if (module == "lists") return Effects{.changed_parameters = {{"push", 0}}};
    return Effects{.changes_nodes = module == "changing",
                   .carries_values = module == "carrying",
                   .changes_self = module == "class"};
}

LoweredSource script(const std::string& source) { return lower(source, {.file = "test", .effects_of = effects_of}); }

LoweredSource module(const std::string& body) {
    return lower("local M = {}\n" + body + "\nreturn M", {.file = "test", .is_module = true, .effects_of = effects_of});
}

LoweredSource method(const std::string& body, const std::string& above = "") {
    return script("local M = {} M.target = Node M.damage = 1 " + above + "\nfunction M:act(a, b) " + body +
                  " end return M");
}

/// The paths in order, with a `#` after each integer.
std::string declared(const std::string& source) {
    std::string paths;
    for (const Declaration& declaration : script(source).declarations)
        paths += (paths.empty() ? "" : " ") + declaration.path + (declaration.integer ? "#" : "");
    return paths;
}

bool is_integer(const std::string& value) {
    return declared("local N, F = 2, 2.0 local M = { n = 1 } M.v = " + value + " return M").ends_with("v#");
}

/// The method's line, as it is lowered.
std::string lowered(const std::string& body, const std::string& above = "") { return method(body, above).code; }

MATCHER(IsPlainReader, "") {
    return arg.find("__claim") == std::string::npos && arg.find("__careful") == std::string::npos;
}

bool carries(const std::string& body, const std::string& above = "") {
    return method(body, above).effects.carries_values;
}
bool keeps_state(const std::string& body) { return module(body).effects.keeps_state; }
bool assigns_fields(const std::string& body) {
    return method(body, "local lib = require('pure')").requirements.at(0).assigns_fields;
}

TEST(Declarations, ComeInOrderOfFirstAssignment) {
    EXPECT_EQ(declared("local M = {} M.b = 1 M['a'] = 2.0 M.g = { x = 1, s = { y = 2.0 } } M._p = '' M.g.z = 3 "
                       "function M:f() self.late = 1 end M.b = 4 return M"),
              "b# a g g/x# g/s g/s/y _p g/z# f");
}

TEST(Declarations, AreFoundInEveryWayOfMakingTheTable) {
    for (const char* source :
         {"return { a = 1 }", "local M = { a = 1 } return M", "return setmetatable({ a = 1 }, {})",
          "local M = setmetatable({ a = 1 }, {}) return M", "local M = Base:extend() M.a = 1 return M",
          "M = {} M.a = 1 return setmetatable(M, {})", "local M = {} do if x then M.a = 1 end end return M",
          "local M, other = {}, {} other.b, M.a = 2.0, 1 return M"})
        EXPECT_EQ(declared(source), "a#") << source;
}

TEST(Declarations, FollowGroupsThroughLocalsButNotCycles) {
    EXPECT_EQ(declared("local c = { a = 1 } local M = { z = 0.0 } M.c = c c.b = 2 M.me = M return M"),
              "z c c/a# c/b# me");
}

TEST(Declarations, AreIntegersWhenLua54SaysSo) {
    for (const char* value :
         {"100", "0xE", "-N * 3 // 2 % 5", "1.0 | 2", "#'a'", "math.floor(F)", "math.max(N, M.n)", "{ 1, N }"})
        EXPECT_TRUE(is_integer(value)) << value;
    for (const char* value : {"100.0", "1e2", "0x1p2", "4 / 2", "2 ^ 2", "N + F", "math.max(N, F)", "{ 1, F }", "{}",
                              "f()", "9223372036854775808"})
        EXPECT_FALSE(is_integer(value)) << value;
}

TEST(Annotations, AddToTheDeclarationBelowThem) {
    const LoweredSource result = script(R"(local M = {}
        ----------
        ---Metres
        --- a second.
        ---@range -1 2.5
        ---@type number
        ---@formerly pace
        M.speed = 1 --- Not above anything.
        M.group = {
            ---@choices walk "stand still"
            gait = "walk", other = 1,
        }
        return M)");
    const auto& found = result.declarations;
    ASSERT_EQ(found.size(), 4);
    EXPECT_EQ(found[0].line, 8);
    EXPECT_EQ(found[0].tooltip, "Metres a second.");
    EXPECT_EQ(found[0].range, std::pair(-1.0, 2.5));
    EXPECT_THAT(found[0].formerly, ElementsAre("pace"));
    EXPECT_EQ(found[1].tooltip, "");
    EXPECT_THAT(found[2].choices, ElementsAre("walk", "stand still"));
    EXPECT_THAT(found[3].choices, ElementsAre());
    EXPECT_THAT(result.warnings, ElementsAre());
}

TEST(Annotations, WarnWhenMalformed) {
    for (const std::string tag : {"@range 1", "@range 2 1", "@range a b", "@choices", "@choices 'a", "@formerly"}) {
        const Diagnostics warnings = script("local M = {}\n---" + tag + "\nM.a = 1\nreturn M").warnings;
        ASSERT_EQ(warnings.size(), 1) << tag;
        EXPECT_THAT(to_string(warnings[0]), testing::StartsWith("test:2: warning: ---@"));
    }
}

TEST(Requirements, ListLiteralNamesOnce) {
    const LoweredSource result = script("local a = require 'lib.a'\nlocal b, again = require('b'), require('lib.a')");
    ASSERT_EQ(result.requirements.size(), 2);
    EXPECT_EQ(result.requirements[0].module, "lib.a");
    EXPECT_EQ(result.requirements[1].line, 2);
    EXPECT_FALSE(result.requires_by_computed_name);
    EXPECT_TRUE(script("require('lib.' .. name)").requires_by_computed_name);
    EXPECT_TRUE(script("pcall(require, 'lib')").requires_by_computed_name);
}

TEST(Requirements, ShowWhetherTheFileChangesTheModule) {
    for (const char* body :
         {"lib.n = 1", "local t = lib.a.b t[a] = nil", "table.insert(lib.list, 1)", "rawset(lib, 'k', 1)",
          "for _, t in pairs(lib.all) do t.n = 1 end", "local function f(t) t.n = 1 end f(lib)"})
        EXPECT_TRUE(assigns_fields(body)) << body;
    for (const char* body : {"self.n = lib.n", "local t = lib.new() t.n = 1", "local o = setmetatable({}, lib) o.n = 1",
                             "setmetatable(self, { __index = lib }) self.n = 1"})
        EXPECT_FALSE(assigns_fields(body)) << body;
}

TEST(Requirements, ShowWhetherAClassIsUsedAsTheOneObject) {
    EXPECT_TRUE(module("function M:tick() self.clock.age = self.clock.age + 1 end").effects.changes_self);
    EXPECT_FALSE(module("M.age = 0 function M:tick() print(self.age) end").effects.changes_self);

    const auto changes_class = [](const std::string& body) {
        return method(body, "local lib = require('class')").requirements.at(0).assigns_fields;
    };
    for (const char* body : {"lib:tick()", "self.age = lib:tick()", "lib:add(1)"})
        EXPECT_TRUE(changes_class(body)) << body;
    for (const char* body : {"lib.tick(self)", "local o = lib:new() o:tick()"})
        EXPECT_FALSE(changes_class(body)) << body;
    EXPECT_FALSE(assigns_fields("lib:tick()"));
}

TEST(Requirements, PassTheirEffectsOn) {
    EXPECT_TRUE(script("require 'changing'").effects.changes_nodes);
    EXPECT_TRUE(script("require 'carrying'").effects.carries_values);
    EXPECT_FALSE(script("require('pure').f()").effects.changes_nodes);
}

TEST(ModuleState, IsSeenThroughLocalsFieldsAndAliases) {
    for (const char* body :
         {"local n = 0 function M.f() n = n + 1 end", "function M.f() M.n = 1 end",
          "function M:add() self.n = self.n + 1 end", "local t = {} function M.f(x) table.insert(t, x) end",
          "local t = { n = 0 } function M.f() local alias = t alias.n = 1 end",
          "M.a = { b = {} } function M.f() local b = M.a.b b.n = 1 end",
          "local t = {} local function put(into) into.n = 1 end function M.f() put(t) end",
          "local function counter() local n = 0 return function() n = n + 1 end end M.next = counter()",
          "M.__index = M M.all = {} function M:join() table.insert(self.all, self) end"})
        EXPECT_TRUE(keeps_state(body)) << body;
}

TEST(ModuleState, IsNotSeenInClassesAndHelpers) {
    for (const char* body :
         {"function M.f(t) local r = {} r.n = t.n t.n = 1 return r end",
          "M.__index = M function M.new() local o = setmetatable({}, M) o.x = 1 return o end function M:f() self.x = 2 "
          "end",
          "M.__index = M function M.new(x) local o = setmetatable({}, M) o.x = x return o end M.zero = M.new(0)",
          "function M:new(o) o = o or {} setmetatable(o, self) self.__index = self return o end function M:f() self.x "
          "= 2 end",
          "function M:tick() self.age = self.age + 1 end", "local function define(k) M[k] = 1 end define('a')"})
        EXPECT_FALSE(keeps_state(body)) << body;
}

TEST(ModuleState, IsSeenWhenAnotherModuleChangesIt) {
    const std::string lists = "local lists = require('lists') ";
    EXPECT_THAT(module("function M.push(item, list) list[#list + 1] = item end").effects.changed_parameters,
                ElementsAre(std::pair("push", 1)));
    EXPECT_THAT(module(lists + "function M.log(bag) lists.push(bag.lines, 1) end").effects.changed_parameters,
                ElementsAre(std::pair("log", 0)));

    EXPECT_TRUE(keeps_state(lists + "local all = {} function M.add(x) lists.push(all, x) end"));
    EXPECT_FALSE(keeps_state(lists + "local all = {} lists.push(all, 1) function M.add(x) lists.push(x, all) end"));
    EXPECT_TRUE(assigns_fields(lists + "lists.push(lib.all, a)"));
    EXPECT_FALSE(assigns_fields(lists + "lists.push(a, lib.all) lists.sum(lib.all)"));
}

TEST(ModuleState, IsWaivedByPerLane) {
    const Effects effects = module("---@per_lane\nlocal cache = {} function M.f(k) cache[k] = 1 end").effects;
    EXPECT_TRUE(effects.per_lane);
    EXPECT_FALSE(effects.keeps_state);
}

TEST(Claims, CoverNamesThatTheFileAssignsOnOtherNodes) {
    EXPECT_THAT(lowered("if a.m_hp > 0 then b.hp = 0 end"), HasSubstr("__claim(a).m_hp"));
    EXPECT_THAT(lowered("if a.world_position.x > 0 then b.position.x = 0 end"), HasSubstr("__claim(a).world_position"));
    EXPECT_THAT(lowered("if a.hp > 0 then b[self.key] = 0 end"), HasSubstr("__claim(a).hp"));
    EXPECT_THAT(lowered("if #a.list < 3 then table.insert(a.list, 1) end"),
                HasSubstr("__length(__claim(__claim(a).list))"));
}

TEST(Claims, CoverValuesThatFlowIntoAChange) {
    for (const char* body :
         {"b.x = a.hp + 1", "local n = math.max(a.hp, 0) b:call('set', n)",
          "self._seen = a.hp b:call('set', self._seen)", "local t = { inner = {} } t.inner.n = a.hp b:take(t)",
          "local function get() return a.hp end b.x = get()", "local function set(n) b.x = n end pcall(set, a.hp)",
          "local v = vec3(0, 0, 0) v.x = a.hp b.position = v", "self.position.x = a.hp b.position = self.position",
          "require('changing').f(a.hp)", "require('unknown').f(a.hp)",
          "local list = {} table.insert(list, a.hp) for _, n in ipairs(list) do b.x = n end"})
        EXPECT_THAT(lowered(body), HasSubstr("__claim(a).hp")) << body;
    EXPECT_THAT(lowered("b.velocity = a:forward()"), HasSubstr("__claim(a):forward()"));
}

TEST(Claims, FindNodesWhereverTheyAreKept) {
    for (const std::string node : {"self.target", "self.unset", "self:find('x')", "self:children()[1]", "self._all[1]",
                                   "toast.nearest('x', a)", "Physics.raycast(a, b, 1).node"})
        EXPECT_THAT(lowered("self._all = { a } local n = " + node + " n.hp = n.hp - 1"), HasSubstr("__claim(n).hp"))
            << node;
}

TEST(Claims, ExpectANodeInPlaceOfAPlaceholder) {
    const std::string hurt = "local n = self.foe n.hp = n.hp - 1";
    for (const char* above : {"M.foe = 0", "M.foe = -1", "M.foe = ''", "M.foe = {}", "local NONE = 0 M.foe = NONE",
                              "function M:init() self.foe = self end"})
        EXPECT_THAT(lowered(hurt, above), HasSubstr("__claim(n).hp")) << above;
    EXPECT_THAT(lowered("local n = self._foe n.hp = n.hp - 1", "M._foe = 0"), HasSubstr("__claim(n).hp"));
    EXPECT_THAT(lowered("local n = self.foes[a] n.hp = n.hp - 1", "M.foes = { 0, 0 }"), HasSubstr("__claim(n).hp"));

    EXPECT_THAT(lowered(hurt, "M.foe = { hp = 1 }"), IsPlainReader());
    EXPECT_THAT(lowered("self.seen[a] = (self.seen[a] or 0) + b.hp", "M.seen = {}"), IsPlainReader());
}

TEST(Claims, MakeUnseenCodeCarefulWhenItsResultFlowsIntoAChange) {
    EXPECT_THAT(lowered("a.hp = util.get(a) - 1", "local util = require('pure')"), HasSubstr("__careful(util).get(a)"));
    EXPECT_THAT(lowered("a.hp = b:call('get')"), HasSubstr("__careful(b):call"));
    EXPECT_THAT(lowered("a.hp = b()"), HasSubstr("__careful(b)()"));
}

TEST(Claims, LeaveOrdinaryReadersAlone) {
    const std::string chase = "local offset = self.target.position - self.position "
                              "self.position = self.position + offset:normalize() * Time.delta() ";
    for (const char* rest :
         {"", "if offset:length() < 1 then self.target:call('hit', self.damage) end",
          "self.position = util.steer(self.position, self.target.position) self.target:call('hit', self.damage, self)",
          "self._grid = { {} } self._grid[1][2] = offset", "self:create('Node3D', { position = self.target.position })",
          "print(a.hp) self:emit('seen', a.hp) self:lookAt(a.position) b:call('x')", "self.gold = a:call('rob')",
          "local function step(me) me.position = me.position + offset end step(self)",
          "self:after(1, function(me) me.position = offset end)", "b:post('seen', self.target.position)"})
        EXPECT_THAT(lowered(chase + rest, "local util = require('pure')"), IsPlainReader()) << rest;
}

TEST(Effects, SayWhetherOtherNodesMayChange) {
    EXPECT_TRUE(method("a.hp = 1").effects.changes_nodes);
    EXPECT_TRUE(method("self.target:call('hit')").effects.changes_nodes);
    EXPECT_FALSE(method("self.hp = a.hp + #a:name() self.position.x = 1").effects.changes_nodes);
}

TEST(CarriedValues, AreStoresOverAReadFromBeforeAChange) {
    for (const char* body :
         {"self.gold = self.gold + a:call('rob')", "local g = a.gold b.gold = b.gold + g a.gold = 0",
          "self.bag[b] = self.bag[b] + a:call('rob')", "local g = self.gold a:remove() print(self.gold) self.gold = g",
          "local g = self.gold for i = 1, 2 do self.gold = g a.hp = 1 end",
          "local g = self.gold ::again:: self.gold = g a.hp = 1 if b then goto again end",
          "local t = { g = self.gold } self:create('Node') self.gold = self.gold + t.g",
          "if self.ready then a:call('hit') self.ready = false end", "self._n = self._n + a:call('rob')",
          "local p = self.position a:call('hit') self.position.x = p.x + 1",
          "local g = a:getGold() b:pay() a:setGold(g + 1)",
          "local g = self.gold require('changing').f() self.gold = g"})
        EXPECT_TRUE(carries(body)) << body;
}

TEST(CarriedValues, AreFollowedThroughHelpers) {
    const std::string accessors = "function M:get() return self.gold end function M:set(n) self.gold = n end";
    EXPECT_TRUE(carries("local g = self:get() a:call('x') self:set(g + 1)", accessors));
    EXPECT_FALSE(carries("a:call('x') self:set(self:get() + 1)", accessors));
    EXPECT_TRUE(carries("self.gold = self.gold + rob(a)", "local function rob(n) return n:call('rob') end"));
    EXPECT_TRUE(carries("total = total + a:call('rob')", "local total = 0"));
}

TEST(CarriedValues, AreFollowedThroughUnseenGettersAndSetters) {
    const std::string modules = "local purse, util = require('changing'), require('pure')";
    for (const char* body :
         {"purse.set(self, purse.get(self) + a:call('rob'))", "self.gold = util.get(self) + a:call('rob')",
          "purse.set(self, self.bag.gold + a:call('rob'))", "self.bag.gold = util.get(self) + a:call('rob')",
          "local g = purse.get(a) purse.add(b, g) purse.set(a, 0)", "self:setGold(self:getGold() + a:call('rob'))",
          "local g = a:getGold() b:pay() a.gold = g + 1", "local g = a:getGold() b:pay(g) a:setGold(0)",
          "local g = a.gold b:pay(g) a:setGold(0)", "b.gold = b.gold + a:getGold() a.gold = 0"})
        EXPECT_TRUE(carries(body, modules)) << body;
    for (const char* body :
         {"purse.set(a, purse.get(a) - 1) purse.set(b, purse.get(b) + 1)", "purse.add(a, 1) b:pay() purse.add(a, 1)",
          "local g = a:call('rob') self:setGold(self:getGold() + g)",
          "if util.is_near(self, a) then a:call('hit') self.state = 'attack' end",
          "a:call('hit', util.damage(self)) self.shots = self.shots + 1",
          "if self.ready then self.target:call('hit') self:playSound() end",
          "self.position = util.steer(self, a) a:call('hit', self.damage)"})
        EXPECT_FALSE(carries(body, modules)) << body;
}

TEST(CarriedValues, AreFollowedOnNodesFromLists) {
    const std::string lists = "M.foes = { Node } local function any() local all = toast.tagged('x') "
                              "local i = math.random(#all) return all[i] end";
    for (const char* body :
         {"local x, y = any(), any() local g = x.gold y.gold = y.gold + g x.gold = 0",
          "local all = self:children() local g = all[1].gold all[2].gold = all[2].gold + g all[1].gold = 0",
          "local g = self.foes[1].gold self.foes[2]:call('give', g) self.foes[1].gold = 0",
          "local x, y = self:find('n' .. a), self:find('n' .. b) local g = x.gold y.gold = g x.gold = 0"})
        EXPECT_TRUE(carries(body, lists)) << body;
    for (const char* body : {"local x, y = any(), any() x.gold = x.gold - 1 y.gold = y.gold + 1",
                             "local all = self:children() for i = 2, #all do all[i - 1].hp = all[i - 1].hp - 1 end"})
        EXPECT_FALSE(carries(body, lists)) << body;
}

TEST(CarriedValues, AreNotUpdatesThatFinishBeforeTheNextChange) {
    for (const char* body :
         {"a.gold = a.gold - 1 b.gold = b.gold + 1", "a.hp = a.hp - self.damage", "a.position.x = a.position.x + 1",
          "a.combat.damage = a.combat.damage + a.combat.bonus", "self.position = self.position + b a:call('hit')",
          "if self.wait <= 0 then self.wait = 1 a:call('hit') end",
          "if self.n > 0 then a:call('hit') else self.n = 1 end",
          "if self.n > 0 then a:call('hit') return end self.n = 1",
          "if a.ammo > 0 then a:call('fire') self.shots = self.shots + 1 end",
          "for _, e in ipairs(self:children()) do e.hp = e.hp - 1 self.hits = self.hits + 1 end",
          "local n = 0 for _, e in ipairs(self:children()) do n = n + e:call('rob') end self.gold = self.gold + n"})
        EXPECT_FALSE(carries(body)) << body;
}

TEST(CarriedValues, AreNotResetsOfAPrivateNameThatNoOtherFunctionAssigns) {
    const std::string attack = "if self._cooldown <= 0 then a:call('hit') self._cooldown = 1 end";
    EXPECT_FALSE(carries(attack, "function M:init() self._cooldown = 0 end"));
    EXPECT_TRUE(carries(attack, "function M:stun() self._cooldown = 5 end"));
}

} // namespace
} // namespace tutti::lua
