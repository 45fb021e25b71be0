// What lowered code does when LuaJIT runs it.
#include "source/source_pass.h"

#include <algorithm>
#include <memory>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <lua.hpp>

namespace tutti::lua {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string code_of(std::string_view source, bool is_module = false) {
    return lower(source, {.file = "test", .is_module = is_module}).code;
}

/// Hands the code to one of the actions in runtime.lua.
std::string perform(const char* action, const std::string& code) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> owner(luaL_newstate(), lua_close);
    lua_State* state = owner.get();
    luaL_openlibs(state);
    if (luaL_dofile(state, TEST_RUNTIME) == 0) {
        lua_pushlstring(state, code.data(), code.size());
        lua_pushstring(state, action);
        lua_pcall(state, 2, 1, 0);
    }
    return lua_tostring(state, -1);
}

/// The file's results, or its error.
std::string run(std::string_view source) { return perform("run", code_of(source)); }

std::string refusal_of(std::string_view source) {
    try {
        code_of(source);
        return "accepted";
    } catch (const LoadError& error) {
        return fmt::format("{}: {}", error.diagnostics().at(0).line, error.diagnostics().at(0).message);
    }
}

/// Whether two nodes get the very same function `probe`, which is so only if all that it captures is shared as well.
bool shares_probe(const std::string& body) {
    const std::string outcome = perform("compare_probes", code_of("local M = {}\n" + body + "\nreturn M"));
    EXPECT_THAT(outcome, testing::AnyOf("true", "false"));
    return outcome == "true";
}

std::string repeated(std::string_view pattern, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i);
    return text;
}

TEST(Lockstep, NotesEachComputedKeyThatIsAssigned) {
    const auto noted = [](const std::string& body, bool lockstep = true) {
        const std::string source = "local t, a, b = { v = vec3(0, 0, 0) }, 'a', 'b' " + body + " return noted";
        return perform("run", lower(source, {.file = "test", .lockstep = lockstep}).code);
    };
    EXPECT_EQ(noted("t[a], t[#b + 1] = 1, 2 assert(t.a == 1 and t[2] == 2)"), "a2");
    EXPECT_EQ(noted("t = { [a] = { [b] = 1 } } assert(t.a.b == 1)"), "ab");
    EXPECT_EQ(noted("t.v.x, t[b] = 1, 2 assert(t.v.x == 1 and t.b == 2)"), "b");
    EXPECT_EQ(noted("t.k, t[1], t['s'], t[true] = t[a], { k = 1, [2] = t[b] }"), "nil");
    EXPECT_EQ(noted("t[a] = { [b] = 1 }", false), "nil");
}

TEST(Syntax, ErrorsReadLikeLuasOwn) {
    EXPECT_EQ(refusal_of("\n\nfunction f()\n"), "4: 'end' expected (to close 'function' at line 3) near <eof>");
    EXPECT_EQ(refusal_of("x = = 1"), "1: unexpected symbol near '='");
    EXPECT_EQ(refusal_of("f() = 1"), "1: syntax error near '='");
    EXPECT_EQ(refusal_of("x = 'a\nb'"), "1: unfinished string near ''a'");
    EXPECT_EQ(refusal_of("x = '\\q'"), "1: invalid escape sequence near ''\\q'");
    EXPECT_EQ(refusal_of("--[[\n"), "2: unfinished long comment (starting at line 1) near <eof>");
    EXPECT_EQ(refusal_of("break"), "1: break outside a loop at line 1");
    EXPECT_EQ(refusal_of("goto out"), "1: no visible label 'out' for <goto> at line 1");
    EXPECT_EQ(refusal_of("goto a; local x; ::a:: f()"), "1: <goto a> at line 1 jumps into the scope of local 'x'");
    EXPECT_EQ(refusal_of("local x <const> = 1\nx = 2"), "2: attempt to assign to const variable 'x'");
    EXPECT_EQ(refusal_of("function f() return ... end"), "1: cannot use '...' outside a vararg function near '...'");
}

TEST(Syntax, RefusesWhatOnlyLuaJitAccepts) {
    for (const char* numeral : {"1LL", "1ULL", "1i", "0b11"})
        EXPECT_EQ(refusal_of(fmt::format("x = {}", numeral)), fmt::format("1: malformed number near '{}'", numeral));
}

TEST(Syntax, SaysWhatIsNotSupported) {
    EXPECT_THAT(refusal_of("x = 9007199254740993"), HasSubstr("not supported"));
    EXPECT_THAT(refusal_of("local _ENV = {}"), HasSubstr("not supported"));
    EXPECT_THAT(refusal_of(std::string_view("\xFF\xFEx\0", 4)), HasSubstr("UTF-16"));
    EXPECT_THAT(refusal_of(std::string_view("x\0=\0", 4)), HasSubstr("UTF-16"));
}

TEST(Syntax, AcceptsWhatOnlyLua54Does) {
    EXPECT_EQ(run(";; local x <const> = 1;; while true do break; x2 = 2 end return x;"), "1");
    EXPECT_EQ(run("return tostring\n(1), math\n.abs\n(-2)"), "1 2");
    EXPECT_EQ(run("do goto done; local x; ::done:: ; end return 0xFFFFFFFFFFFFFFFF"), "-1");
}

TEST(Syntax, KeepsLinesWithAnyPreambleAndLineEnding) {
    for (const char* end : {"\n", "\r\n", "\r"})
        EXPECT_EQ(run(fmt::format("\xEF\xBB\xBF#!/bin/lua{0}local s = [[{0}]];{0}error('here')", end)), "test:4: here");
}

TEST(Syntax, LongChainsNeedNoStack) {
    EXPECT_EQ(run("local t = {} t.t = t return t" + repeated(".t", 50'000) + " == t"), "true");
    EXPECT_EQ(run("local n = 1 local function f(o) o.n = 0" + repeated("+n", 50'000) + " return o.n end return f{}"),
              "50000");
}

TEST(Syntax, DeepNestingIsAnError) {
    EXPECT_THAT(refusal_of("x = " + repeated("(", 50'000)), HasSubstr("too many nested levels"));
    EXPECT_THAT(refusal_of("x = a" + repeated(" .. a", 50'000)), HasSubstr("too many nested levels"));
}

TEST(Operators, KeepTheirPrecedence) {
    EXPECT_EQ(run("return 7 // 2 * 2, -7 // 2, 1 | 2 ~ 3 & 5, 1 << 2 + 1, 64 >> 1 >> 2, ~0, ~~5"), "6 -4 3 8 8 -1 5");
    EXPECT_EQ(run("return#'abc'+#{1},not#''"), "4 false");
}

TEST(Operators, DoNotTurnTheNextStatementIntoACall) { EXPECT_EQ(run("local x = 7 // 2\n(tostring)(x) return x"), "3"); }

TEST(Operators, DoNotCollideWithTheFilesNames) {
    EXPECT_EQ(run("local __idiv, ___idiv, min = 1, 2, 3 return 7 // 2, __idiv, ___idiv, math.min(min, 9)"), "3 1 2 3");
}

TEST(Globals, AssignedAtFileLevelArePrivate) {
    EXPECT_EQ(run("function bump() count = count + 1 end count = 1 bump() return count, _G.count, _G.bump"),
              "2 nil nil");
    EXPECT_EQ(run("local old = tostring function tostring(x) return old(x) .. '!' end return tostring(1)"), "1!");
}

TEST(Globals, AssignedInAFunctionFailAtThatLine) {
    EXPECT_EQ(run("local function f()\n score = 1\nend\nf()"), "test:2: cannot assign global score");
    EXPECT_EQ(run("local function f()\n\n function g() end\nend\nf()"), "test:3: cannot assign global g");
}

TEST(Globals, CanOutnumberTheLimitOnLocals) {
    EXPECT_EQ(run(repeated("function f{0}() return {0} end\n", 300) + "return f299(), _G.f299"), "299 nil");
}

TEST(ComponentWrites, ReachTheNode) {
    EXPECT_EQ(run("local n = new_node() n.position.x = 5; (n['position']).y = 6 n.position['z'] = 7 return n.position"),
              "5,6,7");
    EXPECT_EQ(run("local n, axis = new_node(), 'y' n.position[axis] = 2 return n.position"), "0,2,0");
    EXPECT_EQ(run("local n, k = new_node() n.position.x, k, n.position.y = 1, 3, 2 return n.position, k"), "1,2,0 3");
}

TEST(ComponentWrites, EvaluateEachOperandOnceAndInOrder) {
    EXPECT_EQ(run(R"(local n, log = new_node(), ""
        local function note(word, value) log = log .. word return value end
        local function move() n.position = vec3(1, 2, 3) return note("e", 9) end
        note("a", n)[note("k", "position")].x = move()
        return log, n.position)"),
              "ake 9,2,3");
}

TEST(ComponentWrites, ChangePlainTablesInPlace) {
    EXPECT_EQ(run("local t = { p = {} } local p = t.p t.p.x = 1 p.y = 2 return p == t.p, p.x, t.p.y"), "true 1 2");
    EXPECT_EQ(run("local old = {} local t = { p = old } t.p.x, t.p = 1, {} return old.x, t.p.x"), "1 nil");
}

TEST(ComponentWrites, TreatALocalReadFromAFieldAsACopy) {
    EXPECT_EQ(run("local t = { v = vec3(1, 2, 3) } local v = t.v v.x = 9 return v, t.v"), "9,2,3 1,2,3");
    EXPECT_EQ(run("local v = vec3(1, 2, 3) local same = v v.x = 9 return same"), "9,2,3");
}

TEST(TailCalls, IntoTheLibraryKeepTheLineAndAllResults) {
    EXPECT_THAT(run("local floor = math.floor\nlocal function f()\n return floor({})\nend\nf()"),
                StartsWith("test:3: bad argument #1 to 'floor'"));
    EXPECT_EQ(run("local function f(s) return s:find('b') end return f('abc')"), "2 2");
    EXPECT_EQ(run("return math.modf(1.5)"), "1 0.5");
}

TEST(TailCalls, OfTheFilesOwnFunctionsStayProper) {
    EXPECT_EQ(run(R"(local M = {}
        local function down(n) if n == 0 then return "done" end return M:step(n) end
        function M:step(n) return down(n - 1) end
        return down(1e6))"),
              "done");
}

TEST(Hoisting, ImportsTheLibraryUnderReadableNames) {
    EXPECT_THAT(code_of("for _ in pairs({}) do end"), HasSubstr("local pairs = __import(\"raw_pairs\")"));
    EXPECT_THAT(run("\nlocal x = math.min({})"), StartsWith("test:2: bad argument #1 to 'min'"));
}

TEST(Hoisting, LeavesShadowedAndChangedLibrariesAlone) {
    EXPECT_EQ(run("local math = { pi = 3 } return math.pi"), "3");
    EXPECT_EQ(run("function string.twice(s) return s .. s end return string.twice('a')"), "aa");
}

TEST(Hoisting, StaysWithinTheLimitOnUpvalues) {
    const std::string function =
        "local function f() return 0" + repeated(" + v{}", 58) + " + math.abs(1) + math.min(1) + math.max(1) end ";
    EXPECT_EQ(run(repeated("local v{} = 1 ", 58) + function + "return f()"), "61");
    EXPECT_EQ(run("local function f() return {" + repeated("math.f{}, ", 100) + "} end return #f()"), "0");
}

TEST(Sharing, CoversFunctionsThatCaptureOnlyConstants) {
    EXPECT_TRUE(shares_probe("function M:probe(x) return self.speed * x end"));
    EXPECT_TRUE(shares_probe("local TAU, min = 2 * math.pi, math.min function M.probe() return min(TAU) end"));
    EXPECT_TRUE(shares_probe("local bits = require('bit') function M.probe() return bits.band(1) end"));
    EXPECT_TRUE(shares_probe("local function f(n) return n > 0 and f(n - 1) end M.probe = f"));
    EXPECT_TRUE(shares_probe("function even(n) return odd(n) end function odd(n) return even(n) end M.probe = even"));
    EXPECT_TRUE(shares_probe("local UP = vec3(0, 0, 1) function M:probe() return self.position + UP, UP.z end"));
    EXPECT_TRUE(shares_probe(R"(local T = { speed = 1, rows = { { 1 }, { 2 } } }
        function M:probe() for _, row in ipairs(T.rows) do self.n = row[1] + #row end return T.speed end)"));
}

TEST(Sharing, LeavesEachNodeItsOwnState) {
    EXPECT_FALSE(shares_probe("function M.probe() return M.speed end"));
    EXPECT_FALSE(shares_probe("local n = 0 function M.probe() n = n + 1 end"));
    EXPECT_FALSE(shares_probe("local n = math.random() local function f() return n end function M.probe() f() end"));
    EXPECT_FALSE(shares_probe("local T = {} function M.probe(k) T[k] = 1 end"));
    EXPECT_FALSE(shares_probe("local T = {} function M.probe() table.insert(T, 1) end"));
    EXPECT_FALSE(shares_probe("local T = { { 1 } } function M.probe() return T[1] end"));
    EXPECT_FALSE(shares_probe("local T = { {} } function M.probe() for _, t in pairs(T) do t.n = 1 end end"));
    EXPECT_FALSE(shares_probe("local T = {} local U = T U.n = 1 function M.probe() return T.n end"));
    EXPECT_FALSE(shares_probe("local V = vec3(0, 0, 1) function M.probe() V.x = 1 end"));
    EXPECT_FALSE(shares_probe("local V = vec3(0, 0, 1) M.probe = V"));
    EXPECT_FALSE(shares_probe("function M.probe() return LATE end M.early = M.probe() LATE = 1"));
}

TEST(Sharing, CoversCallbacksThatCaptureNothing) {
    const auto is_reused = [](const char* body) {
        return run(fmt::format(
            R"(local function f(x) return select(2, pcall(function() {} return debug.getinfo(1).func end)) end
            return f() == f())",
            body));
    };
    EXPECT_EQ(is_reused(""), "true");
    EXPECT_EQ(is_reused("x = 1"), "false");
}

TEST(Sharing, SizesOnlyAScriptsTable) {
    const char* source = "local M = {} M.a = 1 function M:f() self.a, self.b = 1, 2 end return M";
    EXPECT_THAT(code_of(source), HasSubstr("new_table(0, 4)"));
    EXPECT_THAT(code_of(source, true), Not(HasSubstr("new_table")));
}

constexpr std::string_view kEveryConstruct = R"(local M = {} ; local util <const> = require "util"
---@range 0 1
M.speed , M.group = 0x10 , { a = 1 ; [ "b" ] = { 2.5 , 'c\n' } }
local T , UP = { 1 , { 2 } } , vec3 ( 0 , 0 , 1 ) LIMIT = # T // 2
local function helper ( a , ... ) a . hp = a . hp - ( ... ) return math . max ( a . hp , ~ LIMIT ) end
function M : tick ( other ) local v = self . velocity v . x , other . position . y , stray = 1 , 2 , [[long
text]] for i , e in ipairs ( other . list ) do if e . hp > 0 then break ; elseif i & 1 then goto next else
  e : call ( "hit" , util . get ( e ) ) end ( e ) [ i ] . z = T [ 2 ] [ 1 ] ; :: next :: end
  for k in self . each ( ) do local held <close> = k if k == held then break end return { nil , k % 2 } end
  repeat local done = pcall ( function ( ) return helper ( other , 1 ) end ) until done or not UP
  while self . n do table . sort ( other . list , function ( a , b ) return a < b end ) end -- comment
  for i = 1 , 2 do function other . part . f ( ) end end return other : name ( ) .. - 1 ^ 2
end return setmetatable ( M , { __index = util } )
)";

std::string mutated(std::mt19937& random) {
    const auto some_word = [&](std::string_view text) {
        const std::size_t begin = text.rfind(' ', random() % text.size()) + 1;
        return text.substr(begin, text.find(' ', begin) - begin);
    };
    std::string source(kEveryConstruct);
    for (auto edits = 1 + random() % 2; edits > 0; --edits) {
        const std::string_view word = some_word(source);
        const std::size_t at = word.data() - source.data();
        switch (random() % 5) {
        case 0: source.erase(at, word.size()); break;
        case 1: source.insert(at, "\n"); break;
        case 2: source[at] = static_cast<char>(' ' + random() % 200); break;
        default: source.replace(at, word.size(), some_word(kEveryConstruct));
        }
    }
    return source;
}

TEST(AnySource, IsRefusedOrLoadsWithItsLinesKept) {
    std::mt19937 random(1);
    int accepted = 0;
    for (int i = 0; i < 3000; ++i) {
        const std::string source = mutated(random);
        if (refusal_of(source) != "accepted") continue;
        ++accepted;
        const std::string code = code_of(source, i % 2 == 0);
        ASSERT_EQ(std::count(code.begin(), code.end(), '\n'), std::count(source.begin(), source.end(), '\n') + 1);
        ASSERT_EQ(perform("load", code), "loaded") << source << "\nbecame\n" << code;
    }
    EXPECT_GT(accepted, 300);
}

} // namespace
} // namespace tutti::lua
