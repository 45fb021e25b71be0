-- LuaJIT calls `__eq`, `__lt` or `__le` only when both operands have the very same one. Lua 5.4 takes that of either.
local fail = require("faults").fail
local values = require("values")

local type, rawequal, metamethod = type, rawequal, values.metamethod

local comparisons = {}

local function handler_of(a, b, event)
    return metamethod(a, event) or (metamethod(b, event))
end

local function equal(a, b)
    if type(a) ~= "table" or type(b) ~= "table" then return a == b end
    if rawequal(a, b) then return true end
    local handler = handler_of(a, b, "__eq")
    return handler and handler(a, b) and true or false
end
comparisons.equal = equal

function comparisons.unequal(a, b)
    return not equal(a, b)
end

local function are_ordered(a, b)
    return type(a) == type(b) and (type(a) == "number" or type(a) == "string")
end

local function ask(handler, a, b, ...)
    if handler then return handler(a, b) and true or false end
    a, b = values.kind_of(a), values.kind_of(b)
    fail("attempt to compare %s, with no metamethod for it", a == b and "two " .. a .. " values" or a .. " with " .. b)
end

local function less(a, b)
    if are_ordered(a, b) then return a < b end
    return (ask(handler_of(a, b, "__lt"), a, b))
end

local function at_most(a, b)
    if are_ordered(a, b) then return a <= b end
    local handler = handler_of(a, b, "__le")
    local opposite = not handler and handler_of(b, a, "__lt")
    if opposite then return not opposite(b, a) end
    return (ask(handler, a, b))
end

comparisons.less, comparisons.at_most = less, at_most

function comparisons.greater(a, b)
    return (less(b, a))
end
function comparisons.at_least(a, b)
    return (at_most(b, a))
end

return comparisons
