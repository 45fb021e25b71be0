-- Checks and converts the arguments of library functions, by the rules and in the words of Lua 5.4.
-- Each function takes the argument, its position, and the name of the library function.
local fail = require("faults").fail
local numerals = require("numerals")
local values = require("values")

local type, select, floor, tobit = type, select, math.floor, bit.tobit
local is_integer = numerals.is_integer

local arguments = {}

---@param position integer
---@param name string
---@param problem string
local function refuse(position, name, problem)
    fail("bad argument #%d to '%s' (%s)", position, name, problem)
end
arguments.fail = refuse

local function refuse_type(value, position, name, expected)
    refuse(position, name, ("%s expected, got %s"):format(expected, values.kind_of(value)))
end

---@param expected string what `type` must give
function arguments.expect(value, position, name, expected)
    if type(value) ~= expected then refuse_type(value, position, name, expected) end
end

---For a function that takes any value, nil too, but must be given one.
---@param name string
---@param ... any its arguments
---@return any first
function arguments.any(name, ...)
    if select("#", ...) == 0 then refuse(1, name, "value expected") end
    return (...)
end

---@return string
function arguments.string(value, position, name)
    if type(value) == "string" then return value end
    if type(value) ~= "number" then refuse_type(value, position, name, "string") end
    return (numerals.write(value))
end

---@return number
local function number(value, position, name)
    if type(value) == "number" then return value end
    local converted = numerals.coerce(value)
    if not converted then refuse_type(value, position, name, "number") end
    return converted --[[@as number]]
end
arguments.number = number

local function whole(value, position, name)
    value = number(value, position, name)
    if floor(value) ~= value or value < -2 ^ 63 or value >= 2 ^ 63 then
        refuse(position, name, "number has no integer representation")
    end
    return value
end

---@param default integer? for nil
---@return integer
function arguments.integer(value, position, name, default)
    if value == nil and default then return default end
    if type(value) == "number" and is_integer(value) then return value end
    value = whole(value, position, name)
    if not is_integer(value) then numerals.refuse(("argument #%d to '%s'"):format(position, name)) end
    return value
end

---A place in a string. One too far out for 32 bits, which LuaJIT would wrap around, is brought in.
---@param default integer? for nil
---@return integer
function arguments.index(value, position, name, default)
    if value == nil and default then return default end
    if type(value) == "number" and tobit(value) == value then return value end
    return (math.max(-0x7fffffff, math.min(whole(value, position, name), 0x7fffffff)))
end

---LuaJIT's stack takes no more from one call.
local MOST_RESULTS = 7990

---@param count number
---@param name string
function arguments.expect_room(count, name)
    if count > MOST_RESULTS then fail("more than %d results from '%s' are not supported", MOST_RESULTS, name) end
end

return arguments
