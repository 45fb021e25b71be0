-- `string.format`. A pattern is read once, into a plan that says how to check and convert each argument so that
-- LuaJIT's own function, which it compiles, gives what 5.4's would.
local arguments = require("arguments")
local fail = require("faults").fail
local numerals = require("numerals")
local tostring = require("basics").tostring

local type, select, abs, raw_format = type, select, math.abs, string.format
local integer, number = arguments.integer, arguments.number

---@class Directive
---@field convert fun(value: any, directive: Directive): any
---@field position integer of its argument
---@field text string as written: "%5.2f"
---@field tie_scale number makes an odd integer of just those numbers that lie halfway between two outputs of `%f`

local function as_integer(value, directive)
    return (integer(value, directive.position, "format"))
end

local function as_byte(value, directive)
    return as_integer(value, directive) % 256
end

local function as_float(value, directive)
    return (numerals.print_with_c(directive.text, number(value, directive.position, "format")))
end

local function as_fixed(value, directive)
    value = number(value, directive.position, "format")
    if abs(value) * directive.tie_scale % 2 == 1 then return (as_float(value, directive)) end
    return (raw_format(directive.text, value))
end

local function as_text(value, directive, ...)
    local text = type(value) == "string" and value or tostring(value)
    if directive.text ~= "%s" and text:find("\0", 1, true) then
        arguments.fail(directive.position, "format", "string contains zeros")
    end
    return text
end

local function as_address(value, directive)
    local has_none = value == nil or type(value) == "number" or type(value) == "boolean"
    return (raw_format(directive.text:sub(1, -2) .. "s", has_none and "(null)" or raw_format("%p", value)))
end

local function as_literal(value, directive)
    if type(value) == "string" then return (raw_format("%q", value)) end
    if value == nil or type(value) == "boolean" then return (tostring(value)) end
    if type(value) ~= "number" then arguments.fail(directive.position, "format", "value has no literal form") end
    if value ~= value then return "(0/0)" end
    if abs(value) == math.huge then return value > 0 and "1e9999" or "-1e9999" end
    return numerals.is_integer(value) and numerals.write(value) or (numerals.print_with_c("%a", value))
end

---By letter: the converter, the flags that it takes, and whether it lays its value out itself.
local CONVERSIONS = {}
for letters, conversion in pairs({
    di = { convert = as_integer, flags = "-+0 " },
    u = { convert = as_integer, flags = "-0" },
    oxX = { convert = as_integer, flags = "-#0" },
    c = { convert = as_byte, flags = "-", has_no_precision = true },
    f = { convert = as_fixed, flags = "-+#0 ", lays_out = true },
    aAeEgG = { convert = as_float, flags = "-+#0 ", lays_out = true },
    s = { convert = as_text, flags = "-" },
    p = { convert = as_address, flags = "-", has_no_precision = true, lays_out = true },
    q = { convert = as_literal, lays_out = true },
}) do
    for letter in letters:gmatch(".") do
        CONVERSIONS[letter] = conversion
    end
end

local function allows(conversion, modifiers)
    if not conversion.flags or #modifiers > 20 then return modifiers == "" end
    local rest = modifiers:gsub("^[" .. conversion.flags .. "]*", ""):gsub("^[1-9]%d?", "")
    return rest == "" or not conversion.has_no_precision and rest:find("^%.%d?%d?$")
end

---@class FormatPlan
---@field pattern string for LuaJIT
---@field [integer] Directive

---@return FormatPlan
local function read_pattern(pattern)
    local plan = {}
    plan.pattern = pattern:gsub("%%([-+#%d .]*)(.?)", function(modifiers, letter)
        local text, conversion = "%" .. modifiers .. letter, CONVERSIONS[letter]
        if text == "%%" then return text end
        if not (conversion and allows(conversion, modifiers)) then fail("invalid conversion '%s' to 'format'", text) end
        local decimals = tonumber("0" .. (modifiers:match("%.(%d*)") or 6))
        plan[#plan + 1] =
            { convert = conversion.convert, position = #plan + 2, text = text, tie_scale = 2 ^ (decimals + 1) }
        return conversion.lays_out and "%s" or text
    end)
    return plan
end

---A script may make patterns without end, so the plans are dropped when those come to this many bytes.
local MOST_KEPT = 2 ^ 16
local plans, kept = {}, 0

local function plan_for(pattern)
    pattern = arguments.string(pattern, 1, "format")
    if kept > MOST_KEPT then
        plans, kept = {}, 0
    end
    plans[pattern], kept = read_pattern(pattern), kept + #pattern
    return plans[pattern]
end
jit.off(read_pattern, true)

local function convert(directive, value, ...)
    if directive then return (directive.convert(value, directive)) end
    return nil
end

---Four at a time, since LuaJIT unrolls recursion only a little.
local function convert_all(plan, at, a, b, c, d, ...)
    a, b, c, d = convert(plan[at], a), convert(plan[at + 1], b), convert(plan[at + 2], c), convert(plan[at + 3], d)
    if not plan[at + 4] then return a, b, c, d end
    return a, b, c, d, convert_all(plan, at + 4, ...)
end

return function(pattern, ...)
    local plan, count = plans[pattern] or plan_for(pattern), select("#", ...)
    if plan[count + 1] then arguments.fail(count + 2, "format", "no value") end
    return (raw_format(plan.pattern, convert_all(plan, 1, ...)))
end
