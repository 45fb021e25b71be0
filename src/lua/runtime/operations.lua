-- What C++ and other lanes ask of this lane, one function for each Operation of lua_lane.h.
local host = require("host") --[[@as Host]]
local close_failed = require("coroutines").close_failed
local copy = require("marshal").copy
local inspect = require("inspection").inspect
local instances = require("instances")
local modules = require("modules")
local reloading = require("reloading")
local reword = require("faults").reword
local tables = require("tables")
local variables = require("variables")
local views = require("views")
local wire = require("wire")

local selves, own_key = variables.selves, variables.own_key
local MOST_LANES = 256

local operations = { inspect = inspect, call_first = views.call_first, list_viewed = views.list_far }
operations.begin_reload = reloading.begin
operations.begin_watching = require("accessors").begin_watching

function operations.try_module(name)
    modules.require(name)
end

---- Tables lent to other lanes, which are kept until no lane has a view of them ----

local lent, handles, last_handle = {}, {}, host.lane

---Returns the value; or nil and a handle for a table; or nil and true for a function.
local function lend(value)
    if type(value) == "function" then return nil, true end
    if not views.is_viewed(value) then return value end
    if not handles[value] then
        last_handle = last_handle + MOST_LANES
        lent[last_handle], handles[value] = value, last_handle
        wire.ask(host.services.note_lent, 0, 0)
    end
    return nil, handles[value]
end

function operations.keep_lent(viewed)
    local before = lent
    lent, handles = {}, {}
    for _, handle in ipairs(viewed) do
        if before[handle] then
            lent[handle], handles[before[handle]] = before[handle], handle
        end
    end
end

function operations.index(handle, key)
    return lend(lent[handle][own_key(lent[handle], key)])
end
function operations.length(handle)
    return (tables.length(lent[handle]))
end

function operations.assign(handle, key, value, is_handle)
    lent[handle][own_key(lent[handle], key)] = is_handle and lent[value] or value
end

function operations.next(handle, after)
    local key, value = tables.next(lent[handle], own_key(lent[handle], after))
    return views.show_key(key), lend(value)
end

---- Variables and functions ----

function operations.read(first, key)
    return lend((select(2, variables.find(first, key))))
end

function operations.write(first, key, value, is_handle)
    return (variables.write(first, key, is_handle and lent[value] or value))
end

function operations.call(first, name, ...)
    local id, script_function = variables.find_function(first, name)
    if not script_function then return variables.refuse_if_off(first, name) or false end
    return true, variables.invoke_all(id, script_function, name, ...)
end

---The table of the script that has the path's first part, down to where the path ends.
local function locate(first, path)
    local id = variables.find(first, path:match("^[^/]*"))
    if id == 0 then return nil, path end
    local group, key = instances.locate(selves[id], path)
    return group and (group == selves[id] or rawget(group, key) ~= nil or instances.is_marked(id, path)) and group
        or nil,
        key
end

function operations.get_path(first, path)
    local group, key = locate(first, path)
    return group ~= nil, group and rawget(group, key)
end

function operations.set_path(first, path, value)
    local group, key = locate(first, path)
    if group then rawset(group, key, value) end
    return group ~= nil
end

---What cannot travel, as a function, is given as nil.
function operations.get_paths(id, paths)
    local found = {}
    for index, path in ipairs(paths) do
        local group, key = instances.locate(selves[id], path)
        local is_copied, value = pcall(copy, group and rawget(group, key))
        if is_copied then found[index] = value end
    end
    return unpack(found, 1, #paths)
end

local by_number = {}
for name, number in pairs(host.operations) do
    by_number[number] = operations[name]
end

local entry_points = {}

---@param operation integer
---@param count integer how many arguments C++ has sent
function entry_points.perform(operation, count, ...)
    wire.send(by_number[operation](wire.receive(count)))
end

---Sends an error's text, and then the error itself if it can travel, or else the text again.
---@param raised any
function entry_points.describe_error(raised)
    raised = close_failed(reword(raised))
    local text = tostring(raised)
    local metatable = type(raised) == "table" and debug.getmetatable(raised)
    if type(raised) == "table" and not (metatable and rawget(metatable, "__tostring")) then
        text = type(rawget(raised, "message")) == "string" and raised.message or "a table was raised as an error"
    end
    local is_copied, value = pcall(copy, raised)
    if not is_copied then value = text end
    wire.send(text, value)
end

return entry_points
