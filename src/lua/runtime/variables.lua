-- The variables and functions of the scripts on this lane's nodes. A node is named by its first script's instance.
-- Whoever calls these has leave to touch the node.
local check_return = require("watchdog").check_return
local fail = require("faults").fail
local copy = require("marshal").copy
local native = require("native")
local references = require("references")
local values = require("values")

local type, rawget, rawset, map = type, rawget, rawset, values.map
local state, world = native.state, native.world

---Each instance's `self`, or false.
---@type table<integer, any>
local selves = { [0] = false }
---The same, but false also for an instance whose file has failed, or that is switched off.
---@type table<integer, any>
local awake = { [0] = false }
---For an instance whose table has a metatable of its own, that metatable's `__index`.
local inherited = {}
---By script: the keys that its table has when it loads, those of unset references included.
local declared = {}

local variables = { selves = selves, awake = awake, inherited = inherited, declared = declared }

---Spares calls between nodes a look at `awake`.
local has_any_off = false

---@param id integer
function variables.switch_off(id)
    awake[id], has_any_off = false, true
end

---What one script has under a key, the node's own members aside.
---@param id integer
---@param key any
---@return any
local function member(id, key, ...)
    local self = selves[id]
    local value = rawget(self, key)
    if value ~= nil then return value end
    local index = inherited[id]
    if type(index) == "function" then return (index(self, key)) end
    value = index and index[key]
    if not values.is_marker(value) then return value end -- A base's reference is unset too.
    return nil
end
variables.member = member

---The first script from `id` on that has a key, and what it has there. 0 if there is none.
---@param id integer
---@param key any
---@return integer, any
local function find(id, key, ...)
    local value = member(id, key)
    if value ~= nil then return id, value end
    local instance = state.instances[id]
    if instance.attached and declared[instance.script][key] then return id, nil end
    if instance.next == 0 then return 0, nil end
    return find(instance.next, key)
end
variables.find = find

---Returns false if no script has the key.
---@param first integer
---@param key any
---@param value any
---@return boolean
function variables.write(first, key, value, ...)
    local id = find(first, key)
    if id ~= 0 then rawset(selves[id], key, value) end
    return id ~= 0
end

local function leave(caller, ...)
    state.running = caller
    check_return()
    return map(copy, ...)
end

local function enter(id, script_function, ...)
    local caller = state.running
    state.running = id
    return leave(caller, script_function(selves[id], ...))
end

---Calls one script's function, with copies of the arguments. Returns copies of its results.
---@param id integer
---@param script_function function
---@param ... any
---@return any ...
function variables.invoke(id, script_function, ...)
    return enter(id, script_function, map(copy, ...))
end

---The first script from `id` on that has a function of that name, and the function. 0 if there is none.
---@param id integer
---@param name string
---@return integer, function?
local function find_function(id, name, ...)
    if id == 0 then return 0, nil end
    local value = (not has_any_off or awake[id]) and member(id, name)
    if type(value) == "function" then return id, value end
    return find_function(state.instances[id].next, name)
end
variables.find_function = find_function

---Whether, of the scripts from `first` on, only those that are switched off have a function of that name.
---@param first integer
---@param name string
---@return boolean
function variables.is_off(first, name, ...)
    if not has_any_off or first == 0 or find_function(first, name) ~= 0 then return false end
    return type((select(2, find(first, name)))) == "function"
end

---@param first integer
---@param name string
function variables.refuse_if_off(first, name, ...)
    if variables.is_off(first, name) then
        fail("cannot call %q: its script was stopped, and is switched off until it is reloaded", name)
    end
end

---Calls a function that `find_function` gave and those of its name in later scripts. Returns the last one's results.
---@param id integer
---@param script_function function
---@param name string
---@param ... any
---@return any ...
local function invoke_all(id, script_function, name, ...)
    local later, later_function = find_function(state.instances[id].next, name)
    if not later_function then return enter(id, script_function, map(copy, ...)) end
    enter(id, script_function, map(copy, ...))
    return invoke_all(later, later_function, name, ...)
end
variables.invoke_all = invoke_all

---@param self table of a live node
---@return integer
function variables.instance_of(self)
    local id = world.gates[references.slot_at(self[values.ADDRESS])].instance
    while not rawequal(selves[id], self) do
        id = state.instances[id].next
    end
    return id
end

---A script may have used `self` as a key, and from outside that can only be named by a reference.
---@param source table
---@param key any
---@return any
function variables.own_key(source, key)
    if type(key) ~= "cdata" or key[values.KIND] ~= "node" or rawget(source, key) ~= nil then return key end
    local self = selves[world.gates[key[references.SLOT]].instance]
    return self and references.of(self) == key and rawget(source, self) ~= nil and self or key
end

return variables
