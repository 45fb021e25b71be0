-- The registry, as this lane sees it.
local host = require("host") --[[@as Host]]
local fail = require("faults").fail
local values = require("values")
local wire = require("wire")

---How a value lies in memory.
---@class Layout
---@field kind string
---@field storage integer
---@field fields RecordField[]? of a record
---@field bytes string? of a record that has its defaults

---@class RecordField : Layout
---@field name string
---@field offset integer

---@class FieldInfo : Layout
---@field id integer
---@field name string
---@field array boolean
---@field setter boolean it may be loaded, but is stored by a function
---@field transform boolean that goes only for nodes that are watched
---@field reach integer

---@class MethodInfo
---@field id integer
---@field name string
---@field const boolean
---@field direct { [integer]: Layout, result: Layout? }? its parameters, if it can be called directly
---@field reach integer

---@class TypeInfo
---@field name string
---@field base integer?
---@field watched boolean
---@field fields FieldInfo[]
---@field methods MethodInfo[]

local registry = wire.ask(host.services.types, 0, 0)

local types = {
    ---@type table<integer, TypeInfo>
    all = registry.all,
    ---@type table<string, MethodInfo[]>
    modules = registry.modules,
    ---Why there is no such module.
    ---@type table<string, string>
    absent_modules = registry.absent_modules,
    ---What a script assigns to a variable to say which references it takes, by the type's name.
    markers = {},
}

local MARKS = values.MARKS
---@type table<string, any>
local Marker = { __metatable = false, [values.IS_VIEW] = true }
Marker[values.NEXT] = function() end
function Marker.__tostring(marker)
    return marker[MARKS]
end
function Marker.__index(marker, key)
    fail("cannot read %q: %s only says what a variable accepts, and is no node or asset", tostring(key), marker[MARKS])
end
function Marker.__newindex(marker)
    fail("%s is read-only", marker[MARKS])
end

for _, info in pairs(types.all) do
    types.markers[info.name] = setmetatable({ [MARKS] = info.name }, Marker)
end

---A type and its bases, base first.
---@param index integer
---@return TypeInfo[]
function types.levels(index)
    local info = types.all[index]
    local levels = info.base and types.levels(info.base) or {}
    levels[#levels + 1] = info
    return levels
end

return types
