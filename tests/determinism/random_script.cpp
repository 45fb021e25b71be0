// A script is a fixed frame around a few deeds. Few, because the source pass judges a file as a whole: one deed that
// makes it claim a name or run serially would cover for another that it has overlooked.
//
// In a deed `a` and `b` are two other nodes, `$from` and `$to` are places where gold is kept, and `$n` is a digit.
#include "determinism/random_script.h"

#include <array>
#include <vector>

#include <fmt/format.h>

namespace tutti::test {

const std::string_view kPurseModule = R"(local purse = {}
function purse.gold(node) return node.gold end
function purse.set_gold(node, gold) node.gold = gold end
function purse.coins(node) return node.coins end
function purse.set_coins(node, coins) node.coins = coins end
function purse.move(from, to, count)
    from.coins = from.coins - count
    to.bag.gold = to.bag.gold + count
end
return purse
)";

namespace {

using Text = std::string_view;

constexpr Text kFrame = R"(local M = {}
M.gold = 100
M.bag = { gold = 100 }
M.leader = Node
M.rival = Node
M.partner = 0
M.ticks = 0
M.seen = 0.0

local function is_other(self, node) return node and node:exists() and node:uid() ~= self:uid() end

local function anyone()
    local all = toast.tagged("vault")
    return all[math.random(#all)]
end

function M:getGold() return self.gold end
function M:setGold(gold) self.gold = gold end
function M:give(count) self.gold = self.gold + count end
function M:fail() error("$error") end
function M:meet(node) self.partner = node end
function M:rung(depth) self:act(depth) end

function M:rob()
    self.gold = self.gold - 1
    return 1
end

function M:init()
    self.leader = self:find("node://world/leader")
    self.position = vec3(math.random(-9, 9), math.random(-9, 9), 0)
end

function M:begin()
    if self.rival and self.rival:exists() then self.rival:connect("bell", self, "rung") end
    self:listen("Alarm", "alarmed")
end

function M:alarmed(alarm) self.seen = self.seen / 2 + alarm.level end

function M:tick()
    self.ticks = self.ticks + 1
    $follow
    $tick
end

function M:$phase() if math.random(8) == 1 then self:act(2) end end

function M:act(depth)
    if depth == 0 then return end
    local a, b = $first, anyone()
    if not is_other(self, a) or not is_other(self, b) or a == b then return end
$deeds
end

return M
)";

constexpr auto kPurses = std::to_array<Text>({"gold", "bag.gold", "coins"});
constexpr auto kPhases = std::to_array<Text>({"earlyTick", "postPhysics", "lateTick", "_end", "never"});
constexpr auto kFirstVictims = std::to_array<Text>({"self.leader", "self.leader", "self.rival", "anyone()"});

/// A node that reaches out in every frame is soon run serially. One that seldom does keeps being suspended.
constexpr auto kTicks = std::to_array<Text>({
    "self:act(3)",
    "if math.random(4) == 1 then self:act(3) end",
    "if Time.frame() % 4 == 0 then self:act(3) end",
    "if Time.frame() % 5 == 2 then self:act(2) end",
});

constexpr auto kFollows = std::to_array<Text>({
    "self.position = self.position:lerp(self.leader.position, 0.0$n) + vec3(0.$n, 0, 0)",
    "self.seen = self.seen / 2 + self.leader.world_position.x",
    "self.seen = self.seen / 2 + self.leader.scale.x",
    "",
});

constexpr Text kPlainTransfer = "a.$from = a.$from - $n self.$to = self.$to + $n";

/// Each update is stored before the next node is touched.
constexpr auto kTransfers = std::to_array<Text>({
    kPlainTransfer,
    "a.$from = a.$from - $n b.$to = b.$to + $n",
    "a.coins = a.coins - $n self.$to = self.$to + $n",
    "local had = a.$from local left = had - $n a.$from = left self.$to = self.$to + had - left",
    "local all = a.$from a.$from = 0 self.$to = self.$to + all",
    "local function left(node) return node.$from - $n end a.$from = left(a) self.$to = self.$to + $n",
    "local function add(node, count) node.$to = node.$to + count end add(a, -$n) add(b, $n)",
    "local note = { had = a.$from } a.$from = note.had + $n self.$to = self.$to - $n",
    "local bag = a.bag bag.gold = bag.gold - $n self.$to = self.$to + $n",
    "for key, gold in pairs(a.bag) do a.bag[key] = gold - $n end self.$to = self.$to + $n",
    "a:setGold(a:getGold() - $n) self.$to = self.$to + $n",
    "a:call('setGold', a:call('getGold') - $n) b:call('give', $n)",
    "a:setCoins(a:getCoins() - $n) self.$to = self.$to + $n",
    "a:setCoins(a.coins - $n) self.$to = self.$to + $n",
    "a.coins = a:getCoins() - $n self.$to = self.$to + $n",
    "a.wealth = a.wealth - $n self.$to = self.$to + $n",
    "local loot = a:call('rob') self.$to = self.$to + loot",
    "require('lib.purse').move(a, b, $n)",
    "local purse = require('lib.purse') purse.set_coins(a, purse.coins(a) - $n) self.$to = self.$to + $n",
    "local purse = require('lib.purse') a.coins = purse.coins(a) - $n self.$to = self.$to + $n",
    "coroutine.wrap(function() a.$from = a.$from - $n self.$to = self.$to + $n end)()",
    "assert(not pcall(function() a.$from = a.$from - $n b:call('fail') end)) self.$to = self.$to + $n",
    R"(b:call('meet', self.leader)
        local partner = self.partner
        if partner ~= 0 then partner.coins = partner.coins - $n self.$to = self.$to + $n end)",
});

/// A value is carried across a change to another node, which may be robbing this one meanwhile.
constexpr auto kRobberies = std::to_array<Text>({
    "self.$to = self.$to + a:call('rob')",
    "local had = self.$to a.$from = a.$from - $n self.$to = had + $n",
    "local all = a.$from b.$to = b.$to + all a.$from = 0",
    "local mine, theirs = a.$from, b.$to a.$from, b.$to = theirs, mine",
    "self:setGold(self:getGold() + a:call('rob'))",
    "self:setCoins(self:getCoins() + a:call('rob'))",
    "self:call('setGold', self:call('getGold') + a:call('rob'))",
    "local all = a:getGold() b:call('give', all) a:setGold(0)",
    "local all = a.gold b:call('give', all) a:setGold(0)",
    "local all = a:getCoins() b:call('give', all) a.coins = 0",
    "local purse = require('lib.purse') purse.set_gold(self, purse.gold(self) + a:call('rob'))",
    "local purse = require('lib.purse') self.gold = purse.gold(self) + a:call('rob')",
    "local purse = require('lib.purse') local all = purse.gold(a) b:call('give', all) purse.set_gold(a, 0)",
});

constexpr auto kReads = std::to_array<Text>({
    "self.seen = self.seen / 2 + a.$from - b.$to",
    "self.seen = self.seen / 2 + a.world_position:distance(b.position)",
    "self.seen = self.seen / 2 + a:snapshot().position.x + #a:children()",
    "self.seen = self.seen / 2 + #toast.within('vault', self.position, $n)",
    "local near = toast.nearest('marked', self.position) self.seen = near and near:uid() or math.random()",
    "self:dawdle() self.seen = self.seen / 2 + a.seen + (b:hasTag('marked') and 1 or 0)",
    "if math.random(8) == 1 then print(a:name(), a.$from, b:enabled(), math.random(99)) end",
});

constexpr auto kMessages = std::to_array<Text>({
    "a:call('act', depth - 1)",
    "b:call('act', depth - 1)",
    "a:post('act', depth - 1)",
    "self:emit('bell', depth - 1)",
    "if math.random(16) == 1 then toast.send('Alarm', { level = self.$from }) end",
    "self:after(0.0$n, function(me) me:act(depth - 1) end)",
    "self:start(function(me) toast.waitFrames($n) me:act(depth - 1) toast.wait(0.0$n) me:act(depth - 1) end)",
    "if depth == 3 then self:start(function(me) toast.waitFor(a, 'bell') me.seen = me.seen + $n end) end",
    "if not self._timer then self._timer = self:every(0.0$n, function(me) me:act(1) end) end",
    "if math.random(8) == 1 then a:call('fail') end",
    "if math.random(8) == 1 then self:fail() end",
});

constexpr auto kUpheavals = std::to_array<Text>({
    "a.position = a.position + vec3(0.$n, 0, 0) b.position.y = b.position.y - 0.$n",
    "b.world_position = a.world_position + vec3(0, 0, $n)",
    "b:tag('marked', math.random(2) == 1)",
    "if math.random(32) == 1 and Time.frame() % 4 == 0 then b:create('prefabs/family.toml', { rival = a }) end",
    "if math.random(32) == 1 and Time.frame() % 4 == 0 then self:create('prefabs/family.toml') end",
    "if math.random(32) == 1 and b ~= self.leader then print(b:remove()) end",
    "if math.random(32) == 1 and self:name() ~= 'leader' then self:remove() end",
    "if math.random(8) == 1 and b ~= self.leader then pcall(function() b:setParent(a) end) end",
    "if b ~= self.leader then b:enabled(math.random(8) > 1) end",
    "if math.random(16) == 1 then self:addDependsOn(b) else self:removeDependsOn(b) end",
    "if math.random(32) == 1 then self:interactsWith(b) end",
});

constexpr auto kTraversals = std::to_array<Text>({
    R"(local set = { [a:name()] = 1, [b:name() .. '!'] = 2, north = 3, south = 4 }
        for _, value in pairs(set) do self.seen = self.seen / 2 + value end)",
    R"(local set = { [{}] = 0 }
        for i = 1, $n do set[{}] = i set[function() return i end] = -i end
        for _, value in pairs(set) do self.seen = self.seen / 2 + value end)",
    R"(local count = $n
        for node in pairs({ [a] = true, [b] = true }) do node.$to = node.$to + count count = -count end)",
});

void fill_in(std::string& text, Text blank, Text value) {
    for (std::size_t at = text.find(blank); at != std::string::npos; at = text.find(blank, at + value.size()))
        text.replace(at, blank.size(), value);
}

std::string filled_in(Dice& dice, Text pattern) {
    std::string text(pattern);
    fill_in(text, "$from", dice.pick(kPurses));
    fill_in(text, "$to", dice.pick(kPurses));
    fill_in(text, "$n", std::to_string(dice.between(1, 9)));
    return text;
}

Text random_deed(Dice& dice) {
    switch (dice.between(0, 4)) {
    case 0: return dice.pick(kTransfers);
    case 1: return dice.pick(kReads);
    case 2: return dice.pick(kMessages);
    default: return dice.pick(kUpheavals);
    }
}

std::string script_of(Dice& dice, const std::vector<Text>& deeds) {
    std::string body;
    for (const Text deed : deeds) body += fmt::format("    do {} end\n", filled_in(dice, deed));

    std::string script(kFrame);
    fill_in(script, "$error", kPlannedError);
    fill_in(script, "$follow", filled_in(dice, dice.pick(kFollows)));
    fill_in(script, "$tick", dice.pick(kTicks));
    fill_in(script, "$phase", dice.pick(kPhases));
    fill_in(script, "$first", dice.pick(kFirstVictims));
    fill_in(script, "$deeds", body);
    return script;
}

} // namespace

std::string random_script(Dice& dice, bool lockstep) {
    std::vector<Text> deeds;
    if (dice.one_in(3)) deeds.push_back(random_deed(dice));
    deeds.push_back(dice.one_in(4) ? dice.pick(kRobberies) : dice.pick(kTransfers));
    if (lockstep && dice.one_in(2)) deeds.push_back(dice.pick(kTraversals));
    for (int more = dice.between(0, 2); more > 0; --more) deeds.push_back(random_deed(dice));
    return script_of(dice, deeds);
}

std::string random_parallel_script(Dice& dice) { return script_of(dice, {kPlainTransfer}); }

} // namespace tutti::test
