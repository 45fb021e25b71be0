-- How the runtime tells its own objects apart, by keys that no script can name.
local host = require("host") --[[@as Host]]
local fail = require("faults").fail

local type, rawget, select, metatable_of = type, rawget, select, debug.getmetatable

local values = {}

---@param name string
---@return string
function values.secret_key(name)
    return name .. host.secret
end

---Every cdata that a script can hold answers this with its kind: "vec3", "node", "asset".
local KIND = values.secret_key("kind")
---In `self` and in a reference: where the node lies in memory. Once it is gone, `self` holds its reference here.
local ADDRESS = values.secret_key("address")
values.KIND, values.ADDRESS = KIND, ADDRESS
---In a metatable: the function that stands in for `next`.
values.NEXT = values.secret_key("next")
---In a metatable: the table has no contents of its own.
values.IS_VIEW = values.secret_key("view")
---In a type marker: the type's name.
values.MARKS = values.secret_key("marks")

---@param value any
---@return boolean
function values.is_marker(value)
    return type(value) == "table" and rawget(value, values.MARKS) ~= nil
end

---The name of a value's type, as messages give it.
---@param value any
---@return string
function values.kind_of(value)
    local lua_type = type(value)
    if lua_type == "cdata" then return value[KIND] end
    if lua_type == "table" and rawget(value, ADDRESS) then return "node" end
    return lua_type
end

---Only tables have metatables of a script's making.
---@param value any
---@param event string
---@return any
function values.metamethod(value, event)
    local metatable = type(value) == "table" and metatable_of(value)
    if metatable then return (rawget(metatable, event)) end
    return nil
end

---@param value any
---@param kind string
---@param subject string
function values.expect(value, kind, subject)
    if values.kind_of(value) ~= kind then fail("%s takes %s, not %s", subject, kind, values.kind_of(value)) end
end

---Gives `change(v)` for each value. Short lists are spelled out so that they compile to straight code.
---@param change fun(value: any): any
---@param ... any
---@return any ...
function values.map(change, ...)
    local count = select("#", ...)
    local a, b, c, d = ...
    if count == 0 then return end
    if count == 1 then return (change(a)) end
    if count == 2 then return change(a), (change(b)) end
    if count == 3 then return change(a), change(b), (change(c)) end
    if count == 4 then return change(a), change(b), change(c), (change(d)) end
    return change(a), change(b), change(c), change(d), values.map(change, select(5, ...))
end

return values
