-- `//`, `%`, `#` and the bit operators of Lua 5.4. The source pass turns them into calls of these.
local ffi = require("ffi")
local fail = require("faults").fail
local numerals = require("numerals")
local values = require("values")

ffi.cdef("double fmod(double dividend, double divisor);")

local type, tonumber, abs, floor = type, tonumber, math.abs, math.floor
local coerce, is_integer, metamethod = numerals.coerce, numerals.is_integer, values.metamethod
local LARGEST = numerals.LARGEST
---@type any, any, any
local int64, wide, C = ffi.typeof("int64_t"), bit, ffi.C

local arithmetic = {}

local function dispatch(event, action, a, b, is_first_fit, ...)
    local handler = metamethod(a, event) or metamethod(b, event)
    if handler then return (handler(a, b)) end
    if is_first_fit then a = b end
    fail("attempt to %s a %s value", action, values.kind_of(a))
end

---In 5.4 it is an error for integers only, but here 1.0 cannot be told from 1.
local function check_divisor(a, b, operation)
    if b == 0 and is_integer(a) then
        fail("attempt to perform '%s' (which is not supported on whole floats either)", operation)
    end
end

function arithmetic.idiv(a, b)
    local x, y = coerce(a), coerce(b)
    if not (x and y) then return (dispatch("__idiv", "perform arithmetic on", a, b, x)) end
    check_divisor(x, y, "n//0")
    return floor(x / y) + 0
end

---The remainder with the sign of the dividend.
---@param a number
---@param b number
---@return number
function arithmetic.remainder(a, b)
    check_divisor(a, b, "n%%0")
    -- It may be an integer that has lost its last digits, as in a hash, and those would be the whole answer.
    if abs(a) > LARGEST and abs(a) < math.huge and abs(b) > 1 and is_integer(b) then numerals.refuse("a remainder") end
    return C.fmod(a, b) + 0
end

function arithmetic.mod(a, b)
    local x, y = coerce(a), coerce(b)
    if not (x and y) then return (dispatch("__mod", "perform arithmetic on", a, b, x)) end
    if floor(y) == y and y > 0 then
        -- LuaJIT computes x - floor(x / y) * y, which is exact while the product is an integer.
        local rest = x % y
        if rest >= 0 and abs(x) < LARGEST - y then return rest end
    elseif x >= 0 and x < y then
        return x
    end
    local rest = arithmetic.remainder(x, y)
    return rest ~= 0 and (rest < 0) ~= (y < 0) and rest + y or rest
end

function arithmetic.length(value, ...)
    if type(value) == "table" then
        local measure = metamethod(value, "__len")
        if measure then return (measure(value, value)) end
    elseif type(value) ~= "string" then
        fail("attempt to get length of a %s value", values.kind_of(value))
    end
    return #value
end

local function to_bits(number)
    if not is_integer(number) then
        if floor(number) == number and abs(number) < math.huge then numerals.refuse("a bit operator") end
        fail("number has no integer representation")
    end
    return (int64(number))
end

local function bitwise(event, operation, a, b)
    if type(a) ~= "number" or type(b) ~= "number" then
        return (dispatch(event, "perform bitwise operation on", a, b, type(a) == "number"))
    end
    return (numerals.of_bits(operation(to_bits(a), to_bits(b)), "a bit operator"))
end

local function shift_left(bits, count)
    if count <= -64 or count >= 64 then return (int64(0)) end
    return count >= 0 and wide.lshift(bits, tonumber(count)) or (wide.rshift(bits, tonumber(-count)))
end

local function shift_right(bits, count)
    return (shift_left(bits, -count))
end
local function invert(bits)
    return (wide.bnot(bits))
end

function arithmetic.band(a, b)
    return (bitwise("__band", wide.band, a, b))
end
function arithmetic.bor(a, b)
    return (bitwise("__bor", wide.bor, a, b))
end
function arithmetic.bxor(a, b)
    return (bitwise("__bxor", wide.bxor, a, b))
end
function arithmetic.shl(a, b)
    return (bitwise("__shl", shift_left, a, b))
end
function arithmetic.shr(a, b)
    return (bitwise("__shr", shift_right, a, b))
end
function arithmetic.bnot(a)
    return (bitwise("__bnot", invert, a, a))
end

return arithmetic
