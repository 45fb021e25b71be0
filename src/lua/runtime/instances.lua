-- Puts scripts on nodes and takes them off.
local ffi = require("ffi")
local host = require("host") --[[@as Host]]
local access = require("access")
local accessors = require("accessors")
local fail = require("faults").fail
local inheritance = require("inheritance")
local metatables = require("metatables")
local native = require("native")
local references = require("references")
local sandbox = require("sandbox")
local tasks = require("tasks")
local values = require("values")
local variables = require("variables")
local views = require("views")
local wire = require("wire")

local type, rawget, rawset = type, rawget, rawset
local port, state, selves, member = native.port, native.state, variables.selves, variables.member
local awake = variables.awake
local type_of, address_of = native.calls.type_of, native.calls.address_of
local ADDRESS, MARKS = values.ADDRESS, values.MARKS

local instances = {}

---@class Script
---@field file function runs the file
---@field markers string[] the paths at which its table has a type marker
---@field keys table<string, true|"inherited">
---@field accessors table<integer, table> by node type
---@field inherits boolean? its file gives its table a metatable

---@type table<integer, Script>
local scripts = {}
---By script: whether it is switched off on all nodes.
local is_off = {}

---@param index integer
---@return Script
function instances.script(index)
    if not scripts[index] then
        local bytecode, markers, keys = wire.ask(host.services.script, 0, index)
        scripts[index] = { file = sandbox.open(bytecode), markers = markers, keys = keys, accessors = {} }
        variables.declared[index] = keys
    end
    return scripts[index]
end

---Has `script` ask for a new version. Returns the old one, if this lane had it.
---@param index integer
---@return Script?
function instances.drop_script(index)
    local old = scripts[index]
    scripts[index], is_off[index] = nil, nil
    return old
end

---Runs a script's file, and returns the table that it gives.
---@param script Script
---@return table
function instances.run_file(script)
    local file_function = script.file
    local self = file_function()
    if type(self) ~= "table" then fail("a script must return a table, not %s", values.kind_of(self)) end
    if not metatables.is_plain(self) then fail("a script must return a new table, not one that is shared") end
    return self
end

---The table that a slash path ends in, and the last key. Nil if the path runs into something else.
---@param root table
---@param path string
---@return table?, string
local function locate(root, path)
    local slash = path:find("/", 1, true)
    if not slash then return root, path end
    local group = rawget(root, path:sub(1, slash - 1))
    if type(group) ~= "table" or not metatables.is_plain(group) then return nil, path end
    return locate(group, path:sub(slash + 1))
end
instances.locate = locate

---Whether a script declares a reference at a path, which then exists even while it is nil.
---@param id integer
---@param path string
---@return boolean
function instances.is_marked(id, path)
    for _, marked in ipairs(instances.script(state.instances[id].script).markers) do
        if marked == path then return true end
    end
    return false
end

local function unset_marker(self, path)
    local group, key = locate(self, path)
    local value = group and rawget(group, key)
    if not group or type(value) ~= "table" then return end
    if rawget(value, MARKS) then return rawset(group, key, nil) and nil end
    for index = #value, 1, -1 do
        value[index] = nil
    end
end

local function apply_initial_values(self, id)
    local count, list = wire.ask(host.services.initial_values, 0, id)
    for index = 1, count, 2 do
        local group, key = locate(self, list[index])
        if group then rawset(group, key, list[index + 1]) end
    end
end

local PHASES = {}
for name, number in pairs(host.phases) do
    PHASES[number + 1] = name
end
instances.PHASES = PHASES

local function phases_of(id)
    local mask = 0
    for number = #PHASES, 1, -1 do
        mask = 2 * mask + (type(member(id, PHASES[number])) == "function" and 1 or 0)
    end
    return mask
end

---Turns the table that a script's file gave into one with the script's defaults.
---@param fresh table
---@param script Script
function instances.prepare(fresh, script)
    script.inherits = debug.getmetatable(fresh) ~= nil
    if script.inherits then inheritance.take_all(fresh, script.keys) end
    for index = 1, #script.markers do
        unset_marker(fresh, script.markers[index])
    end
end

---Makes a table the `self` of an instance, or brings one up to date with its script.
---@param id integer
---@param self table
---@param script Script
---@param own_metatable table?
function instances.bind(id, self, script, own_metatable)
    local instance = state.instances[id]
    local node_type = type_of(port, instance.node)
    script.accessors[node_type] = script.accessors[node_type]
        or accessors.for_self(node_type, instance.node, script.keys)
    if instance.has_initial_values then apply_initial_values(self, id) end

    rawset(self, ADDRESS, address_of(port, instance.node))
    selves[id], awake[id] = self, self
    metatables.bind(self, id, script.accessors[node_type], own_metatable)
    local phases = phases_of(id) -- The script's own __index may make nodes, which moves the instances.
    state.instances[id].phases, state.instances[id].attached = phases, true
end

local function adopt(id, self, script)
    instances.prepare(self, script)
    instances.bind(id, self, script, debug.getmetatable(self))
end

---Stands in for a script whose file has failed.
local UNATTACHED = {}
local highest_id = 0

---@param id integer
---@param script Script
function instances.attach(id, script)
    for missing = highest_id + 1, id - 1 do -- Without gaps, the table stays an array.
        selves[missing], awake[missing] = false, false
    end
    selves[id], awake[id], highest_id = UNATTACHED, false, math.max(highest_id, id)
    if not is_off[state.instances[id].script] then adopt(id, instances.run_file(script), script) end
end

---Its variables can still be reached, and its timers and tasks wait. A reload binds it anew.
---@param script integer
---@param id integer 0 for all of the script's instances, those to come included
function instances.switch_off(script, id)
    if id ~= 0 then return variables.switch_off(id) end
    is_off[script] = true
    for each = 1, highest_id do
        if awake[each] and state.instances[each].script == script then variables.switch_off(each) end
    end
end

local Gone = { __metatable = false, __tostring = accessors.describe, [values.NEXT] = metatables.next_in_self }

function Gone.__index(self, key)
    if key == "exists" then return references.of(self).exists end
    access.slot_of(self)
end

function Gone.__newindex(self)
    access.slot_of(self)
end

local Integers = ffi.typeof("const int32_t *")

---Takes the addresses and lengths of a list of slots and of a list of instances.
function instances.forget(nodes, node_count, ids, id_count)
    for index = 0, id_count - 1 do
        local id = ffi.cast(Integers, ids)[index]
        local self = selves[id]
        selves[id], awake[id], variables.inherited[id] = false, false, nil
        tasks.forget(id)
        if self and self ~= UNATTACHED then -- A module may still hold it.
            rawset(self, ADDRESS, references.of(self))
            metatables.replace(self, Gone)
        end
    end
    for index = 0, node_count - 1 do
        local slot = ffi.cast(Integers, nodes)[index]
        if references.has(slot) then references.invalidate(slot, views.path_of(slot)) end
    end
end

-- Code that calls into every script stays interpreted. Compiled, it would grow a side trace for each.
jit.off(instances.attach)
jit.off(instances.run_file)

return instances
