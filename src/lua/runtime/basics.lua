-- `tostring`, `tonumber`, `error`, `assert` and `collectgarbage`, as in Lua 5.4.
local arguments = require("arguments")
local fail = require("faults").fail
local metamethod = require("values").metamethod
local numerals = require("numerals")

local type, select, raw_tostring = type, select, tostring
local any, coerce = arguments.any, numerals.coerce

local basics = {}

function basics.tostring(...)
    local value = any("tostring", ...)
    if type(value) == "string" then return value end
    if type(value) == "number" then return (numerals.write(value)) end
    local describe, name = metamethod(value, "__tostring"), metamethod(value, "__name")
    if describe == nil then
        return type(name) == "string" and ("%s: %p"):format(name, value) or (raw_tostring(value))
    end
    local text = describe(value)
    if type(text) ~= "string" and type(text) ~= "number" then fail("'__tostring' must return a string") end
    return (arguments.string(text, 1, "tostring"))
end

function basics.tonumber(...)
    local value, base = any("tonumber", ...), (select(2, ...))
    if base == nil then return (coerce(value)) end
    base = arguments.integer(base, 2, "tonumber")
    arguments.expect(value, 1, "tonumber", "string")
    if base < 2 or base > 36 then arguments.fail(2, "tonumber", "base out of range") end
    return (numerals.read_digits(value, base))
end

---The files whose functions stand for syntax, and so are no level of the stack in 5.4.
local UNSEEN = { arithmetic = true, closing = true, comparisons = true, concatenation = true, metatables = true }

---"file:line: " of a level of the stack, on which a function of the library counts once, however many frames it has.
---Level 0 is whatever of the runtime asks.
---@param level integer
---@return string
function basics.where(level)
    local is_in_library = true
    for depth = 2, math.huge do
        local frame = debug.getinfo(depth, "Sl")
        if not frame then break end
        local runtime_file = frame.source:match("^=%[tutti%] (%w+)")
        local is_script = not runtime_file and frame.what ~= "C"
        if not (runtime_file and (is_in_library or UNSEEN[runtime_file])) then
            level, is_in_library = level - 1, not is_script
        end
        if level == 0 then return is_script and ("%s:%d: "):format(frame.short_src, frame.currentline) or "" end
    end
    return ""
end

local function raise(message, level)
    error(type(message) == "string" and level > 0 and basics.where(level) .. message or message, 0)
end

function basics.error(message, level, ...)
    raise(message, arguments.index(level, 2, "error", 1))
end

function basics.assert(...)
    if any("assert", ...) then return ... end
    raise(select("#", ...) == 1 and "assertion failed!" or (select(2, ...)), 1)
end

---What each option answers. A lane's scripts share its collector, so none of them can stop or tune it.
local COLLECTOR_ANSWERS = {
    collect = 0,
    stop = 0,
    restart = 0,
    step = true,
    isrunning = true,
    incremental = "incremental",
    generational = "incremental",
    setpause = 200,
    setstepmul = 100,
}

function basics.collectgarbage(option)
    option = option == nil and "collect" or arguments.string(option, 1, "collectgarbage")
    if option == "count" then return (collectgarbage("count")) end
    if option == "collect" then collectgarbage() end
    return COLLECTOR_ANSWERS[option] or (arguments.fail(1, "collectgarbage", ("invalid option '%s'"):format(option)))
end

return basics
