-- One type made of floats. This file is loaded once for each, so that its size is a constant to the compiler, which
-- then drops the unused components and the temporary vectors alike.
--
-- Every step is rounded to a float in the order that glm takes, so a script gets the very bits that C++ would.
local NAME, X, Y, Z, W = ...
local SIZE = W and 4 or Z and 3 or 2

local ffi = require("ffi")
local fail = require("faults").fail
local values = require("values")

local type, istype, cast, Floats = type, ffi.istype, ffi.cast, ffi.typeof("float *")
local sqrt, abs, min, max = math.sqrt, math.abs, math.min, math.max
local KIND = values.KIND

---@type any, any
local Vector, Float =
    ffi.typeof(("struct { float %s; }"):format(table.concat({ X, Y, Z, W }, ", "))),
    ffi.typeof("struct { float value; }")

local function rounded(number)
    return Float(number).value
end

local function make(x, y, z, w)
    if SIZE == 2 then return (Vector(x, y)) end
    if SIZE == 3 then return (Vector(x, y, z)) end
    return (Vector(x, y, z, w))
end

local function components(v)
    if not istype(Vector, v) then fail("expected %s, got %s", NAME, values.kind_of(v)) end
    if SIZE == 2 then return v[X], v[Y], 0, 0 end
    if SIZE == 3 then return v[X], v[Y], v[Z], 0 end
    return v[X], v[Y], v[Z], v[W]
end

---A number stands for a vector that has it in every component.
local function operand(v)
    if type(v) == "number" then
        local n = rounded(v)
        return n, n, n, n
    end
    local x, y, z, w = components(v)
    return x, y, z, w
end

local function combine(operation, a, b)
    local ax, ay, az, aw = operand(a)
    local bx, by, bz, bw = operand(b)
    if SIZE == 2 then return (Vector(operation(ax, bx), operation(ay, by))) end
    if SIZE == 3 then return (Vector(operation(ax, bx), operation(ay, by), operation(az, bz))) end
    return (Vector(operation(ax, bx), operation(ay, by), operation(az, bz), operation(aw, bw)))
end

local function plus(a, b)
    return a + b
end
local function minus(a, b)
    return a - b
end
local function times(a, b)
    return a * b
end
local function over(a, b)
    return a / b
end

local function dot(a, b)
    local ax, ay, az, aw = components(a)
    local bx, by, bz, bw = components(b)
    local sum = rounded(rounded(ax * bx) + rounded(ay * by))
    if SIZE == 2 then return sum end
    if SIZE == 3 then return (rounded(sum + rounded(az * bz))) end
    return (rounded(sum + rounded(rounded(az * bz) + rounded(aw * bw))))
end

local function length(v)
    return (rounded(sqrt(dot(v, v))))
end

---@type table<string, function?>
local methods = { dot = dot, length = length }

function methods.length2(v)
    return (dot(v, v))
end
function methods.distance(a, b)
    components(b)
    return (length(combine(minus, b, a)))
end

function methods.normalize(v)
    local size = length(v)
    return (combine(times, v, size == 0 and 0 or 1 / size))
end

function methods.lerp(a, b, t)
    components(b)
    values.expect(t, "number", "lerp")
    return (combine(plus, combine(times, a, 1 - rounded(t)), combine(times, b, t)))
end

function methods.reflect(v, normal)
    return (combine(minus, v, combine(times, normal, 2 * dot(normal, v))))
end

function methods.project(v, onto)
    local square = dot(onto, onto)
    return (combine(times, onto, square == 0 and 0 or dot(v, onto) / square))
end

---In degrees. Unlike the arc cosine of the dot product, this stays exact for small angles.
function methods.angle(a, b)
    local left, right = combine(times, a, length(b)), combine(times, b, length(a))
    return (math.deg(2 * math.atan2(length(combine(minus, left, right)), length(combine(plus, left, right)))))
end

function methods.moveToward(v, goal, step)
    components(goal)
    values.expect(step, "number", "moveToward")
    local offset = combine(minus, goal, v)
    local distance = length(offset)
    if distance <= step or distance == 0 then return (make(components(goal))) end
    return (combine(plus, v, combine(times, offset, step / distance)))
end

function methods.abs(v)
    local x, y, z, w = components(v)
    return (make(abs(x), abs(y), abs(z), abs(w)))
end

function methods.min(a, b)
    return (combine(min, a, b))
end
function methods.max(a, b)
    return (combine(max, a, b))
end
function methods.clamp(v, low, high)
    return (combine(min, combine(max, v, low), high))
end

if SIZE < 4 then
    function methods.cross(a, b)
        local ax, ay, az = components(a)
        local bx, by, bz = components(b)
        local z = rounded(ax * by) - rounded(bx * ay)
        if SIZE == 2 then return (rounded(z)) end
        return (Vector(rounded(ay * bz) - rounded(by * az), rounded(az * bx) - rounded(bz * ax), z))
    end
end

---@type table<string, function?>
local metatable = {}

function metatable.__add(a, b)
    return (combine(plus, a, b))
end
function metatable.__sub(a, b)
    return (combine(minus, a, b))
end
function metatable.__mul(a, b)
    return (combine(times, a, b))
end
function metatable.__div(a, b)
    return (combine(over, a, b))
end

function metatable.__unm(v)
    local x, y, z, w = components(v)
    return (make(-x, -y, -z, -w))
end

function metatable.__eq(a, b)
    if not (istype(Vector, a) and istype(Vector, b)) then return false end
    local ax, ay, az, aw = components(a)
    local bx, by, bz, bw = components(b)
    return ax == bx and ay == by and az == bz and aw == bw
end

function metatable.__index(_, key)
    if key == KIND then return NAME end
    return methods[key]
end

function metatable.__newindex(_, key)
    fail("%s has no component %q", NAME, tostring(key))
end

function metatable.__tostring(v)
    return ((NAME .. "(" .. ("%.7g"):rep(SIZE, ", ") .. ")"):format(components(v)))
end

local function number(given, default)
    if given == nil then return default end
    if type(given) ~= "number" then fail("%s takes numbers, not %s", NAME, values.kind_of(given)) end
    return given
end

---One number fills all components, and one vector is copied. Any others that are left out are 0, and alpha is 1.
local function new(x, y, z, w)
    if y == nil and istype(Vector, x) then return (make(components(x))) end
    local rest = y == nil and number(x, 0) or 0
    return (make(number(x, 0), number(y, rest), number(z, rest), number(w, W == "a" and 1 or rest)))
end

---@class FloatType
local float_type = {
    ctype = Vector,
    keys = { X, Y, Z, W },
    new = new,
    make = make,
    components = components,
    methods = methods --[[@as table]],
    metatable = metatable --[[@as table]],
}

---@param address any a pointer, or a number
---@param at integer counted in floats
function float_type.load(address, at)
    local floats = cast(Floats, address)
    if SIZE == 2 then return (Vector(floats[at], floats[at + 1])) end
    if SIZE == 3 then return (Vector(floats[at], floats[at + 1], floats[at + 2])) end
    return (Vector(floats[at], floats[at + 1], floats[at + 2], floats[at + 3]))
end

---@param address number
---@param at integer
---@param v any of this type
function float_type.store(address, at, v)
    local floats = cast(Floats, address)
    local x, y, z, w = components(v)
    floats[at], floats[at + 1] = x, y
    if SIZE > 2 then floats[at + 2] = z end
    if SIZE > 3 then floats[at + 3] = w end
end

return float_type
