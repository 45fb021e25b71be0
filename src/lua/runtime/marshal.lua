-- Between nodes only values travel, within a lane too, so that no script works by luck of placement.
local check_loop = require("watchdog").check_loop
local fail = require("faults").fail
local references = require("references")
local values = require("values")
local vectors = require("vectors")

local type, rawget, next, metatable_of = type, rawget, next, debug.getmetatable
local KIND, NEXT, MARKS = values.KIND, values.NEXT, values.MARKS
local DEEPEST = 100

local marshal = {}

local copy_table

---A copy that shares nothing with the original. `self` becomes a reference, and a type marker its name.
---@param value any
---@param depth integer?
---@return any
local function copy(value, depth, ...)
    local lua_type = type(value)
    if lua_type == "cdata" then
        local kind = value[KIND]
        if kind == "node" or kind == "asset" then return value end
        local vector = vectors[kind] or fail("a %s cannot be passed between nodes; pass its fields", kind)
        return (vector.make(vector.components(value)))
    elseif lua_type == "table" then
        return references.of(value) or rawget(value, MARKS) or (copy_table(value, depth or 1))
    elseif lua_type == "function" or lua_type == "thread" then
        fail("a %s cannot be passed between nodes; only values can", lua_type == "thread" and "coroutine" or lua_type)
    end
    return value
end

function copy_table(source, depth, ...)
    if depth > DEEPEST then
        fail("a table that is cyclic, or nested more than %d deep, cannot be passed between nodes", DEEPEST)
    end
    local metatable, result = metatable_of(source), {}
    for key, value in metatable and rawget(metatable, NEXT) or next, source do
        check_loop()
        result[copy(key, depth + 1)] = copy(value, depth + 1)
    end
    return result
end

marshal.copy = copy

return marshal
