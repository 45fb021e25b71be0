-- Reflected fields by way of C++: those that are not plain numbers in memory, and every value of the wrong type.
local host = require("host") --[[@as Host]]
local access = require("access")
local fail = require("faults").fail
local native = require("native")
local references = require("references")
local views = require("views")
local wire = require("wire")

local type, slot_of, request, ask, ask_scripted = type, access.slot_of, access.request, wire.ask, wire.ask_scripted
local READ, CHANGE, ANCESTORS = native.Intent.READ_FIELD, native.Intent.CHANGE, native.Reach.ANCESTORS
local SERVICES, OWNER, TARGET = host.services, views.OWNER, views.TARGET

local fields = {}

---Runs a reflected function once its reach allows.
---@param target any
---@param service integer
---@param id integer
---@param intent integer
---@param reach integer
---@param ... any
---@return any ...
local function use(target, service, id, intent, reach, ...)
    local slot = slot_of(target)
    if reach ~= native.Reach.TREE then request(slot, intent, reach) end
    return (reach > ANCESTORS and ask_scripted or ask)(service, slot, id, ...)
end
fields.use = use

local function use_array(view, service, intent, ...)
    return use(view[OWNER], service, view[TARGET].id, intent, view[TARGET].reach, ...)
end

local function is_position(key)
    return type(key) == "number" and key >= 1 and key < 2 ^ 31 and key % 1 == 0
end

local function count_items(view, ...)
    return (use_array(view, SERVICES.count_items, READ))
end

local Array = views.metatable({
    get = function(view, key, ...)
        if is_position(key) then return (use_array(view, SERVICES.get_item, READ, key - 1)) end
    end,
    set = function(view, key, value, ...)
        if not is_position(key) then fail("%s is an array, and has no item %q", view[TARGET].name, tostring(key)) end
        use_array(view, SERVICES.set_item, CHANGE, key - 1, value)
    end,
    length = count_items,
    next = function(view, after, ...)
        if after ~= nil and not is_position(after) then fail("invalid key to 'next'") end
        for index = (after or 0) + 1, count_items(view) do
            local value = view[index]
            if value ~= nil then return index, value end
        end
    end,
})

---An array is given as a live view, so that a write to one of its items is not lost.
---@param target any
---@param field FieldInfo
---@return table
function fields.view_of(target, field)
    slot_of(target)
    return (setmetatable({ [OWNER] = references.of(target), [TARGET] = field }, Array))
end

return fields
