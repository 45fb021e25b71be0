-- The registry, as this lane sees it.
local host = require("host") --[[@as Host]]
local fail = require("faults").fail
local values = require("values")
local wire = require("wire")

---@class FieldInfo
---@field id integer
---@field name string
---@field kind string
---@field array boolean
---@field storage integer
---@field reach integer

---@class MethodInfo
---@field id integer
---@field name string
---@field const boolean
---@field reach integer

---@class TypeInfo
---@field name string
---@field base integer?
---@field fields FieldInfo[]
---@field methods MethodInfo[]

local types = {
    ---@type table<integer, TypeInfo>
    all = wire.ask(host.services.types, 0, 0),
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
