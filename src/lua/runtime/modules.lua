-- `require`. A module runs once on each lane that asks for it.
local host = require("host") --[[@as Host]]
local access = require("access")
local fail = require("faults").fail
local is_plain = require("metatables").is_plain
local state = require("native").state
local transplants = require("transplants")
local values = require("values")
local wire = require("wire")

local modules = {}

---Turns bytecode into the function that runs its file. Set by sandbox.lua.
---@type fun(bytecode: string): function
modules.open = nil

local LOADING = {}
local by_path, by_name = {}, {}

---@class ModulePlan: Plan
---@field name string
---@field keeps_state boolean

---By path: the modules that are to run again.
---@type table<string, ModulePlan>
local stale = {}
---By path: the fields that a module's table had when its file ended.
local first_fields = {}

local function fields_of(module)
    local fields = {}
    for key, value in next, type(module) == "table" and module or fields do
        fields[key] = value
    end
    return fields
end

---State carries on, but a field that the file now starts with another value is taken to be a constant that was edited.
local function fates_of(live, before, after, keeps_state)
    local fates = {}
    for key in next, keeps_state and before or fields_of(live) do
        local old, new = before[key], after[key]
        local is_alike = type(old) == type(new) and (type(old) == "table" or old == new)
        fates[key] = keeps_state and is_alike and "keep" or "reset"
    end
    return fates
end

---Whether a value is the module's own to change, rather than one that it has from the runtime or from another module.
local function is_own(value)
    for _, other in pairs(by_path) do
        if rawequal(other, value) then return false end
    end
    return type(value) == "function" or type(value) == "table" and is_plain(value)
end

---Returns what is the module from now on: the old table, if it can take the new code.
local function succeed(live, fresh, plan, before, after)
    if type(live) ~= type(fresh) or not (is_own(live) and is_own(fresh)) then return fresh end
    plan.fates = fates_of(live, before, after, plan.keeps_state)
    transplants.graft(live, fresh, plan)
    if type(live) == "function" then return fresh end
    debug.setmetatable(live, debug.getmetatable(fresh))
    return live
end

local function run(name, path, bytecode, seed)
    -- As no node, so that it draws the same random numbers on every lane, and none of its first user's.
    local user, nobody = state.running, state.instances[0]
    local stream, live, plan = nobody.random, by_path[path], stale[path]
    stale[path] = nil
    by_path[path], state.running, nobody.random = LOADING, 0, seed
    local is_loaded, result = pcall(modules.open(bytecode), name, path)
    by_path[path], state.running, state.instances[0].random = nil, user, stream
    if not is_loaded then
        by_path[path] = live
        error(result, 0)
    end
    local fields = fields_of(result)
    if plan then result = succeed(live, result, plan, first_fields[path], fields) end
    first_fields[path] = fields
    by_path[path] = result == nil or result
end

---@param name string
---@return any
function modules.require(name, ...)
    if by_name[name] ~= nil then return by_name[name] end
    values.expect(name, "string", "require")
    local path, bytecode, seed, keeps_state = wire.ask(host.services.module, 0, 0, name)
    if not path then
        access.be_alone()
        path, bytecode, seed, keeps_state = wire.ask(host.services.module, 0, 1, name)
    end
    if by_path[path] == LOADING then fail("modules require each other in a circle, through %s", path) end
    if by_path[path] == nil or stale[path] then run(name, path, bytecode, seed) end
    -- C++ checks each user of a module with state.
    if not keeps_state then by_name[name] = by_path[path] end
    return by_path[path]
end

---@param module table
---@return string? path of the file that gave it
function modules.path_of(module)
    for path, other in pairs(by_path) do
        if rawequal(other, module) then return path end
    end
end

---Runs those of the modules again that this lane has. Returns whether it has any.
---@param plans ModulePlan[]
---@return boolean
function modules.renew(plans)
    by_name = {} -- A module may have gained state, and then C++ must see its users.
    for _, plan in ipairs(plans) do
        if by_path[plan.path] ~= nil then stale[plan.path] = plan end
    end
    local has_any = next(stale) ~= nil
    for _, plan in ipairs(plans) do
        if stale[plan.path] then modules.require(plan.name) end
    end
    return has_any
end

return modules
