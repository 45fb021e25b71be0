-- `math`, as in Lua 5.4, with the functions that it keeps for the sake of 5.3.
local arguments = require("arguments")
local less = require("comparisons").less
local numerals = require("numerals")
local random = require("random")
local remainder = require("arithmetic").remainder

local type, select, number, integer = type, select, arguments.number, arguments.integer
local ceil, floor, log, atan2, max, min = math.ceil, math.floor, math.log, math.atan2, math.max, math.min

local numbers = {
    random = random.random,
    randomseed = random.randomseed,
    maxinteger = numerals.LARGEST,
    mininteger = -numerals.LARGEST,
}

for name in ("abs acos asin cos cosh deg exp floor frexp huge log10 pi pow rad sin sinh sqrt tan tanh"):gmatch("%w+") do
    numbers[name] = math[name]
end

function numbers.atan(y, x)
    return (atan2(number(y, 1, "atan"), x == nil and 1 or number(x, 2, "atan")))
end
numbers.atan2 = numbers.atan

---Adding 0 turns -0, which no integer is, into 0.
function numbers.ceil(x)
    return ceil(number(x, 1, "ceil")) + 0
end

function numbers.fmod(a, b)
    return (remainder(number(a, 1, "fmod"), number(b, 2, "fmod")))
end

function numbers.modf(x)
    x = number(x, 1, "modf")
    local whole = (x < 0 and ceil(x) or floor(x)) + 0
    return whole, x == whole and 0 or x - whole
end

---5.4 keeps 32 bits of the exponent.
function numbers.ldexp(x, exponent)
    return (math.ldexp(number(x, 1, "ldexp"), bit.tobit(integer(exponent, 2, "ldexp") % 2 ^ 32)))
end

function numbers.log(x, base)
    x = number(x, 1, "log")
    if base == nil then return (log(x)) end
    base = number(base, 2, "log")
    return base == 2 and log(x, 2) or base == 10 and math.log10(x) or log(x) / log(base)
end

local function greatest(a, b)
    if less(a, b) then return b end
    return a
end

local function least(a, b)
    if less(b, a) then return b end
    return a
end

local function choose(name, better, ...)
    local best, candidates = arguments.any(name, ...), { ... }
    for index = 2, select("#", ...) do
        best = better(best, candidates[index])
    end
    return best
end

-- LuaJIT's own give their last argument where one is NaN, and 5.4's their first.

function numbers.max(...)
    local count, a, b, c = select("#", ...), ...
    if type(a) == "number" and type(b) == "number" then
        if count == 2 then return (max(b, a)) end
        if count == 3 and type(c) == "number" then return (max(c, max(b, a))) end
    end
    return (choose("max", greatest, ...))
end

function numbers.min(...)
    local count, a, b, c = select("#", ...), ...
    if type(a) == "number" and type(b) == "number" then
        if count == 2 then return (min(b, a)) end
        if count == 3 and type(c) == "number" then return (min(c, min(b, a))) end
    end
    return (choose("min", least, ...))
end

function numbers.tointeger(...)
    local x = numerals.coerce(arguments.any("tointeger", ...))
    return x and floor(x) == x and x >= -2 ^ 63 and x < 2 ^ 63 and x + 0 or nil
end

function numbers.type(...)
    local x = arguments.any("type", ...)
    if type(x) ~= "number" then return nil end
    return numerals.is_integer(x) and "integer" or "float"
end

function numbers.ult(a, b)
    a, b = integer(a, 1, "ult"), integer(b, 2, "ult")
    if (a < 0) == (b < 0) then return a < b end
    return b < 0
end

return numbers
