-- The metatable of `self` belongs to the runtime. One that the script gives it, to inherit from a base or a class,
-- is folded into that, and is what the script gets back when it asks.
local faults = require("faults")
local tables = require("tables")
local values = require("values")
local variables = require("variables")

local type, rawget, metatable_of, plain_next = type, rawget, debug.getmetatable, tables.plain_next
local fail = faults.fail
local ADDRESS, NEXT, is_marker = values.ADDRESS, values.NEXT, values.is_marker
---In the metatable of a `self`: the node's accessors, and the script's own metatable.
local ACCESSORS, OWN = values.secret_key("accessors"), values.secret_key("own")

local metatables = {}

---@param self table
---@param after any
---@return any, any
function metatables.next_in_self(self, after)
    local key, value = plain_next(self, after)
    if key == ADDRESS then
        key, value = plain_next(self, key)
    end
    return key, value
end

---Whether a table is the script's to give away: not some node's `self`, nor a view.
---@param candidate table
---@return boolean
function metatables.is_plain(candidate)
    local metatable = metatable_of(candidate)
    return not (metatable and rawget(metatable, NEXT))
end

local function fold(accessors, own)
    local get, set, members = accessors.get, accessors.set, accessors.members
    local metatable =
        { __index = get, __newindex = set, __tostring = accessors.describe, __eq = accessors.is_same_node }
    metatable[NEXT], metatable[ACCESSORS], metatable[OWN] = metatables.next_in_self, accessors, own
    for key, value in pairs(own or {}) do
        if type(key) == "string" and key:sub(1, 2) == "__" and key ~= "__mode" then metatable[key] = value end
    end

    local index, newindex = own and rawget(own, "__index"), own and rawget(own, "__newindex")
    if index then
        function metatable.__index(self, key, ...)
            local value
            if type(index) ~= "function" then
                value = index[key]
            elseif not members[key] then -- Such a function may well refuse what it does not know.
                value = index(self, key)
            end
            if value ~= nil and not is_marker(value) then return value end
            return (get(self, key))
        end
    end
    if newindex then
        function metatable.__newindex(self, key, value, ...)
            if type(members[key]) == "table" then
                set(self, key, value)
            elseif type(newindex) == "function" then
                newindex(self, key, value)
            else
                newindex[key] = value
            end
        end
    end
    return metatable
end

---Unlike `debug.setmetatable`, the plain function is compiled, but a script may have protected its own.
---@param self table
---@param metatable table
function metatables.replace(self, metatable)
    local old = metatable_of(self)
    local set = old and rawget(old, "__metatable") ~= nil and debug.setmetatable or setmetatable
    set(self, metatable)
end

---Connects a script's table to its node.
---@param self table
---@param id integer
---@param accessors table
---@param own table? the metatable that the script has given it
function metatables.bind(self, id, accessors, own)
    accessors.plain = accessors.plain or fold(accessors, nil)
    metatables.replace(self, own and fold(accessors, own) or accessors.plain)
    variables.inherited[id] = own and rawget(own, "__index")
end

---@param self table
---@return table? own the metatable that the script has given it
function metatables.own(self)
    return metatable_of(self)[OWN]
end

function metatables.getmetatable(value)
    local metatable = type(value) == "table" and metatable_of(value)
    if metatable and rawget(metatable, ACCESSORS) then return metatable.__metatable or metatable[OWN] end
    return (getmetatable(value))
end

local function check_metamethods(own)
    if rawget(own, "__gc") ~= nil then fail("__gc is not supported; clean up in destroy, or with <close>") end
    if type(rawget(own, "__call")) == "table" then fail("a __call that is not a function is not supported") end
    if not faults.has_orders and (rawget(own, "__lt") or rawget(own, "__le")) then faults.has_orders = true end
end

function metatables.setmetatable(target, ...)
    local own = ...
    if type(own) == "table" then check_metamethods(own) end
    local metatable = type(target) == "table" and metatable_of(target)
    if not (metatable and rawget(metatable, ACCESSORS)) then return (setmetatable(target, ...)) end
    if metatable.__metatable then fail("cannot change a protected metatable") end
    if own ~= nil then values.expect(own, "table", "setmetatable") end
    metatables.bind(target, variables.instance_of(target), metatable[ACCESSORS], own)
    return target
end

return metatables
