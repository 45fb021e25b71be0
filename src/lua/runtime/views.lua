-- What a script sees of another node's scripts: copies of values, live views of tables, and stubs for functions.
-- It is the same whether the node is on this lane or not, and only the way to the original differs.
local host = require("host") --[[@as Host]]
local access = require("access")
local copy = require("marshal").copy
local fail = require("faults").fail
local native = require("native")
local references = require("references")
local tables = require("tables")
local values = require("values")
local variables = require("variables")
local wire = require("wire")

local type, rawget, metatable_of = type, rawget, debug.getmetatable
local port, state, world, lane_of = native.port, native.state, native.world, native.calls.lane_of
local read_number, write_number = native.calls.read_number, native.calls.write_number
local slot_of, request, take, ask_scripted = access.slot_of, access.request, access.take, wire.ask_scripted
local find, own_key = variables.find, variables.own_key
local LANE, SLOT, MARKS = host.lane, references.SLOT, values.MARKS
local READ, CHANGE, CALL, NODE =
    native.Intent.READ_VARIABLE, native.Intent.CHANGE, native.Intent.CALL, native.Reach.NODE
local PERFORM, OPERATIONS = host.services.perform, host.operations
---In a view: the node's reference, and the original or what stands for it.
local OWNER, TARGET = values.secret_key("owner"), values.secret_key("target")

local views = { OWNER = OWNER, TARGET = TARGET }

---@param members table `get`, `set`, `length` and `next`, each of which takes the view first
---@return table
function views.metatable(members)
    return {
        __index = members.get,
        __newindex = members.set,
        __len = members.length,
        __metatable = false,
        [values.NEXT] = members.next,
        [values.IS_VIEW] = true,
    }
end

---Gets leave to read the variables of a node, and returns its slot.
local function readable(reference, ...)
    local slot = reference[SLOT]
    if world.gates[slot].owner ~= LANE or state.careful ~= 0 then request(slot_of(reference), READ, NODE) end
    return slot
end

local function is_here(slot)
    return world.gates[slot].owner == LANE or lane_of(port, slot) == LANE
end

local function path_of(slot)
    return (wire.ask(host.services.path, slot, 0))
end

local stubs = setmetatable({}, {
    __index = function(stubs, name)
        stubs[name] = function(target, ...)
            local slot = slot_of(target)
            if not (take(slot, CALL) or is_here(slot)) then
                return ask_scripted(PERFORM, slot, OPERATIONS.call_first, world.gates[slot].instance, name, ...)
            end
            return views.call_first(world.gates[slot].instance, name, ...)
        end
        return stubs[name]
    end,
})

---Calls the function of the first script that has the name.
---@param first integer
---@param name string
---@param ... any
---@return any ...
function views.call_first(first, name, ...)
    local id, script_function = variables.find_function(first, name)
    if not script_function then
        variables.refuse_if_off(first, name)
        fail("this node has no function %q", tostring(name))
    end
    return variables.invoke(id, script_function --[[@as function]], ...)
end

local function refuse_function(key)
    fail("%q is a function in another node's table; only values can be read", tostring(key))
end

---Whether a value is a table that is seen through a view rather than copied.
local function is_viewed(value)
    return type(value) == "table" and not references.of(value) and not rawget(value, MARKS)
end
views.is_viewed = is_viewed

---- Tables of this lane ----

local Near
local near_views = setmetatable({}, { __mode = "kv" })

local function show_near(reference, value, key, ...)
    if type(value) == "function" then refuse_function(key) end
    if not is_viewed(value) then return (copy(value)) end
    local view = near_views[value]
    if not view or not rawequal(view[OWNER], reference) then
        view = setmetatable({ [OWNER] = reference, [TARGET] = value }, Near)
        near_views[value] = view
    end
    return view
end

---A table that is put back into the node it came from stays the same table.
local function original_of(value, reference, metatable)
    return type(value) == "table" and metatable_of(value) == metatable and value[OWNER] == reference and value[TARGET]
        or nil
end

---@param key any
---@return any
function views.show_key(key)
    if is_viewed(key) then fail("a table that is a key in another node's table cannot be read; only values can") end
    return (copy(key))
end

Near = views.metatable({
    get = function(view, key, ...)
        readable(view[OWNER])
        return (show_near(view[OWNER], view[TARGET][own_key(view[TARGET], copy(key))], key))
    end,
    set = function(view, key, value, ...)
        key, value = copy(key), original_of(value, view[OWNER], Near) or copy(value)
        take(slot_of(view[OWNER]), CHANGE)
        view[TARGET][own_key(view[TARGET], key)] = value
    end,
    length = function(view, ...)
        readable(view[OWNER])
        return (tables.length(view[TARGET]))
    end,
    next = function(view, after, ...)
        readable(view[OWNER])
        local key, value = tables.next(view[TARGET], own_key(view[TARGET], references.of(after) or after))
        return views.show_key(key), (show_near(view[OWNER], value, key))
    end,
})

---- Tables of other lanes, which lend them by a handle ----

local Far
local far_views = setmetatable({}, { __mode = "v" })

---`handle` is true for a function.
local function show_far(reference, key, value, handle)
    if handle == true then refuse_function(key) end
    if not handle then return value end
    local view = far_views[handle]
    if not view or not rawequal(view[OWNER], reference) then
        view = setmetatable({ [OWNER] = reference, [TARGET] = handle }, Far)
        far_views[handle] = view
    end
    return view
end

local function ask_owner(view, operation, ...)
    return ask_scripted(PERFORM, readable(view[OWNER]), operation, view[TARGET], ...)
end

Far = views.metatable({
    get = function(view, key, ...)
        return (show_far(view[OWNER], key, ask_owner(view, OPERATIONS.index, key)))
    end,
    set = function(view, key, value, ...)
        local handle = original_of(value, view[OWNER], Far)
        key, value = copy(key), handle or copy(value)
        take(slot_of(view[OWNER]), CHANGE)
        ask_owner(view, OPERATIONS.assign, key, value, handle ~= nil)
    end,
    length = function(view, ...)
        return (ask_owner(view, OPERATIONS.length))
    end,
    next = function(view, after, ...)
        local key, value, handle = ask_owner(view, OPERATIONS.next, after)
        return key, (show_far(view[OWNER], key, value, handle))
    end,
})

---The handles of the tables that this lane still has a view of.
---@return integer[]
function views.list_far()
    local handles = {}
    for handle in pairs(far_views) do
        handles[#handles + 1] = handle
    end
    return handles
end

---- Variables ----

local function get_far(reference, slot, first, key, ...)
    if type(key) == "string" and read_number(port, slot, key, #key) then return port.number end
    local value, handle = ask_scripted(PERFORM, slot, OPERATIONS.read, first, key)
    if handle == true then return stubs[key] end
    return (show_far(reference, key, value, handle))
end

---@param reference any
---@param key any
---@return any
function views.get_variable(reference, key, ...)
    local first = world.gates[reference[SLOT]].instance
    if first == 0 then return slot_of(reference) and nil end
    local slot = readable(reference)
    if not is_here(slot) then return (get_far(reference, slot, first, key)) end
    local _, value = find(first, key)
    if type(value) == "function" then return stubs[key] end
    return (show_near(reference, value, key))
end

local function set_far(reference, slot, first, key, value, ...)
    if type(value) == "number" and type(key) == "string" and write_number(port, slot, key, #key, value) then
        return true
    end
    local handle = original_of(value, reference, Far)
    return (ask_scripted(PERFORM, slot, OPERATIONS.write, first, key, handle or value, handle ~= nil))
end

---@param reference any
---@param key any
---@param value any
function views.set_variable(reference, key, value, ...)
    local slot = slot_of(reference)
    local first, is_written = world.gates[slot].instance, false
    if first ~= 0 and (take(slot, CHANGE) or is_here(slot)) then
        is_written = variables.write(first, key, original_of(value, reference, Near) or copy(value))
    elseif first ~= 0 then
        is_written = set_far(reference, slot, first, key, value)
    end
    if is_written then return end
    local advice = type(reference[key]) == "function" and "; it is a method, to be called" or ""
    fail("%s has no field or variable %q%s", path_of(slot), tostring(key), advice)
end

views.is_here, views.path_of = is_here, path_of

return views
