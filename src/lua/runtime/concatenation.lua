-- `..`, which the source pass turns into a call for every five operands. LuaJIT's own would write some numbers
-- otherwise than 5.4, and can corrupt its stack while it compiles a use of `__concat`.
local fail = require("faults").fail
local numerals = require("numerals")
local tostring = require("basics").tostring
local values = require("values")
local vectors = require("vectors")

local type, is_plain = type, numerals.is_plain

local function is_ready(value)
    return type(value) == "string" or type(value) == "number" and (is_plain(value))
end

local function is_text(value)
    return type(value) == "string" or type(value) == "number"
end

local function is_vector(value)
    return type(value) == "cdata" and vectors[values.kind_of(value)] ~= nil
end

local function refuse(value, origins, position)
    local origin = origins:match(("[^,]*,"):rep(position - 1) .. "([^,]*)")
    fail("attempt to concatenate a %s value%s", values.kind_of(value), origin == "" and "" or " (" .. origin .. ")")
end

---Joins the operand at a position to what those after it have given.
local function join(origins, position, a, b, ...)
    local handler = values.metamethod(a, "__concat") or values.metamethod(b, "__concat")
    if handler and not is_vector(a) then return (handler(a, b)) end
    if is_text(a) and is_text(b) or is_vector(a) or is_vector(b) then return tostring(a) .. tostring(b) end
    if is_text(a) then refuse(b, origins, position + 1) end
    refuse(a, origins, position)
end

---@param count integer of operands, from 2 to 5
---@param origins string for an error, the name of each that has one: "local 'a',,field 'c'"
---@return any
return function(count, origins, a, b, c, d, e, ...)
    if is_ready(a) and is_ready(b) then
        if count == 2 then return a .. b end
        if count == 3 and is_ready(c) then return a .. b .. c end
        if count == 4 and is_ready(c) and is_ready(d) then return a .. b .. c .. d end
        if count == 5 and is_ready(c) and is_ready(d) and is_ready(e) then return a .. b .. c .. d .. e end
    end
    if count > 4 then d = join(origins, 4, d, e) end
    if count > 3 then c = join(origins, 3, c, d) end
    if count > 2 then b = join(origins, 2, b, c) end
    return (join(origins, 1, a, b))
end
