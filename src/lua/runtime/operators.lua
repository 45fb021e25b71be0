-- What the source pass turns syntax into, where LuaJIT lacks it or the scheduler must hear of it.
local ffi = require("ffi")
local access = require("access")
local fail = require("faults").fail
local native = require("native")
local references = require("references")
local tables = require("tables")
local values = require("values")
local vectors = require("vectors")
local views = require("views")

local type, rawget, tonumber, floor, metatable_of = type, rawget, tonumber, math.floor, debug.getmetatable
local state, take = native.state, access.take
local KIND, SLOT, OWNER, CHANGE = values.KIND, references.SLOT, views.OWNER, native.Intent.CHANGE

local operators = { length = tables.length, new_table = require("table.new") }

operators.note_key = require("host").lockstep and require("key_order").note or nil

function operators.pass(...)
    return ...
end

operators.globals = setmetatable({}, {
    __newindex = function(_, name)
        fail(
            "cannot assign the global %q: make it a local or a variable of self; "
                .. "state that nodes share belongs on a node, such as one under node://global, or in a module",
            tostring(name)
        )
    end,
})

---A read of `value` is about to lead to a write, so its node is taken as for the write.
local function claim(value, ...)
    local reference = value
    if type(value) == "table" then reference = rawget(value, OWNER) end
    if type(reference) == "cdata" and reference[KIND] == "node" and reference[SLOT] ~= 0 then
        take(reference[SLOT], CHANGE)
    end
    return value
end
operators.claim = claim

---Code that the source pass cannot see into is about to read something that leads to a write.
function operators.careful(value, ...)
    state.careful = 1
    return (claim(value))
end

---For `a.b.x = component`. Gives a new vector for the caller to store, or assigns to anything else and gives nil.
---@param value any
---@param key any
---@param component any
---@return any
function operators.with(value, key, component, ...)
    local lua_type = type(value)
    if lua_type ~= "table" and lua_type ~= "cdata" then
        fail("attempt to index a %s value (to assign %q)", lua_type, tostring(key))
    end
    local vector = lua_type == "cdata" and vectors[value[KIND]]
    local target = vector and vector.make(vector.components(value)) or value
    target[key] = component
    return vector and target or nil
end

---@param value any
---@param event string
---@return any
local function metamethod(value, event)
    local metatable = type(value) == "table" and metatable_of(value)
    return metatable and rawget(metatable, event)
end

local function dispatch(event, action, a, b)
    ---@type any
    local handler = metamethod(a, event) or metamethod(b, event)
    if not handler then fail("attempt to %s a %s value", action, values.kind_of(tonumber(a) and b or a)) end
    return (handler(a, b))
end

local function as_number(value)
    return type(value) ~= "cdata" and tonumber(value)
end

function operators.idiv(a, b)
    local x, y = as_number(a), as_number(b)
    if not (x and y) then return (dispatch("__idiv", "perform arithmetic on", a, b)) end
    return (floor(x / y))
end

---@type any, any
local int64, wide = ffi.typeof("int64_t"), bit
local LARGEST = 2 ^ 53

local function to_bits(number)
    if floor(number) ~= number then fail("number has no integer representation") end
    if number > LARGEST or number < -LARGEST then
        fail("a bit operator met %.0f, and only numbers up to 2^53 are exact", number)
    end
    return (int64(number))
end

local function bitwise(event, operation, a, b)
    local x, y = as_number(a), as_number(b)
    if not (x and y) then return (dispatch(event, "perform bitwise operation on", a, b)) end
    local bits = operation(to_bits(x), to_bits(y))
    if bits > LARGEST or bits < -LARGEST then
        fail("a bit operator gave a value past 2^53, which numbers here cannot hold exactly")
    end
    return (tonumber(bits))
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

function operators.band(a, b)
    return (bitwise("__band", wide.band, a, b))
end
function operators.bor(a, b)
    return (bitwise("__bor", wide.bor, a, b))
end
function operators.bxor(a, b)
    return (bitwise("__bxor", wide.bxor, a, b))
end
function operators.shl(a, b)
    return (bitwise("__shl", shift_left, a, b))
end
function operators.shr(a, b)
    return (bitwise("__shr", shift_right, a, b))
end
function operators.bnot(a)
    return (bitwise("__bnot", invert, a, a))
end

return operators
