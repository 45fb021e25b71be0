-- Runs random cases, and those of cases.txt, on this Lua 5.4 and on tutti. Each must come out the same, or end on tutti
-- in an error that says what is not supported.
--
--     lua5.4 compare.lua TUTTI
local here = arg[0]:match("^(.*)/") or "."
package.path = here .. "/?.lua"
local dice, grammar, outcome = require("dice"), require("grammar"), require("outcome")

local CASES_A_SEED = 600
---Enough for LuaJIT to compile a case, which one in every `COMPILED_SHARE` is.
local HOT_RUNS, COMPILED_SHARE = 150, 8
---Refusing everything would agree with anything.
local MOST_REFUSED = 0.1

local MAIN = [[
local outcome = require("outcome")
return { init = function()
    for index = 1, %d do print("outcome " .. outcome.of("case_" .. index, index %% %d == 0 and %d or 1)) end
end }
]]
local PREAMBLE = 'local kit = require("kit") local %s = kit.%s return function(note, show) '
local KIT = { "changed", "closer", "collect", "counter", "exact", "objects", "plain", "proxy", "round_trip" }

local function read(path)
    local file <close> = assert(io.open(path, "rb"))
    return file:read("a")
end

local function write(path, text)
    local file <close> = assert(io.open(path, "wb"))
    assert(file:write(text))
end

local function quoted(word)
    return "'" .. word:gsub("'", [['\'']]) .. "'"
end

local function output_of(command)
    local pipe <close> = assert(io.popen(command))
    return pipe:read("a")
end

local function source_of(case)
    return "---@per_lane\n" .. PREAMBLE:format(table.concat(KIT, ", "), table.concat(KIT, ", kit.")) .. case .. "\nend"
end

---@return string[] outcomes
local function run_on_tutti(cases)
    local folder = output_of("mktemp -d"):match("[^\n]+")
    local _ <close> = setmetatable({}, {
        __close = function()
            os.execute("rm -r " .. quoted(folder))
        end,
    })
    write(folder .. "/tutti.toml", "[limits]\nentry_seconds = 600\n")
    write(folder .. "/scene.toml", "[[node]]\nname = 'cases'\nscripts = ['main.lua']\n")
    write(folder .. "/main.lua", MAIN:format(#cases, COMPILED_SHARE, HOT_RUNS))
    for _, name in ipairs({ "/kit.lua", "/outcome.lua" }) do
        write(folder .. name, read(here .. name))
    end
    for index, case in ipairs(cases) do
        write(("%s/case_%d.lua"):format(folder, index), source_of(case))
    end

    local command = "%s run %s --scene scene.toml --frames 1 --workers 0 2>&1"
    local log, outcomes = output_of(command:format(quoted(arg[1]), quoted(folder))), {}
    for line in log:gmatch("outcome ([^\n]*)") do
        outcomes[#outcomes + 1] = line
    end
    assert(#outcomes == #cases, ("tutti stopped in\n%s\n%s"):format(cases[#outcomes + 1], log:sub(-2000)))
    return outcomes
end

local function run_here(case, index)
    local name = "case_" .. index
    package.loaded[name], package.preload[name] = nil, function()
        return assert(load(source_of(case), "@" .. name .. ".lua"))()
    end
    return outcome.of(name, 1)
end

local total, refused, wrong = 0, 0, 0

local function compare(cases, origin, may_refuse)
    for index, actual in ipairs(run_on_tutti(cases)) do
        local expected = run_here(cases[index], index)
        local before_refusal = may_refuse and actual:match("^(.-)unsupported ")
        total = total + 1
        if before_refusal and expected:sub(1, #before_refusal) == before_refusal then
            refused = refused + 1
        elseif actual ~= expected then
            wrong = wrong + 1
            print(("%s:\n%s\n  Lua 5.4: %s\n  tutti:   %s\n"):format(origin, cases[index], expected, actual))
        end
    end
end

local written = {}
for case in (read(here .. "/cases.txt") .. "\n"):gmatch("(.-)\n\n") do
    written[#written + 1] = case
end
compare(written, "cases.txt", false)

local first_seed = tonumber(os.getenv("TUTTI_FIRST_SEED") or 1)
for seed = first_seed, first_seed + tonumber(os.getenv("TUTTI_SEEDS") or 2) - 1 do
    math.randomseed(seed)
    local cases = {}
    for index = 1, CASES_A_SEED do
        cases[index] = dice.expand(grammar, "$case", math.random(3, 7))
    end
    compare(cases, "seed " .. seed, true)
end

print(("%d cases: %d differ, and %d are refused as not supported"):format(total, wrong, refused))
os.exit(wrong == 0 and refused <= MOST_REFUSED * total)
