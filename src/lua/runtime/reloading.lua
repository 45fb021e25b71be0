-- This lane's part in a hot reload. reviser.cpp has seen the new code load before it gets here.
local assets = require("assets")
local compiler = require("compiler")
local instances = require("instances")
local metatables = require("metatables")
local modules = require("modules")
local state = require("native").state
local tasks = require("tasks")
local transplants = require("transplants")
local selves = require("variables").selves

local reloading = {}

---@class ScriptPlan: Plan
---@field inherited boolean? whether the old file gave its table a metatable

---@type table<integer, ScriptPlan>
local plans = {}

---Takes in the new data and modules. Each instance of the scripts then gets a call of `renew`.
---@param data any[] assets
---@param module_plans ModulePlan[]
---@param script_plans table<integer, ScriptPlan>
function reloading.begin(data, module_plans, script_plans)
    for _, asset in ipairs(data) do
        assets.refresh(asset)
    end
    plans, transplants.successors = script_plans, setmetatable({}, getmetatable(transplants.successors))
    local has_old_code = false
    for index, plan in pairs(plans) do
        local old = instances.drop_script(index)
        has_old_code, plan.inherited = has_old_code or old ~= nil, old and old.inherits
    end
    -- Traces would keep the old functions alive, and reach the new ones only through their side exits.
    if modules.renew(module_plans) or has_old_code then compiler.start_afresh() end
end

---@param id integer
---@param script Script
function reloading.renew(id, script)
    local instance = state.instances[id]
    local self, plan, first = selves[id], plans[instance.script], instance.first

    -- Whatever the file draws must not shift the node's random numbers.
    local stream = state.instances[first].random
    local fresh = instances.run_file(script)
    state.instances[first].random = stream

    instances.prepare(fresh, script)
    local old_metatable = metatables.own(self)
    transplants.graft(self, fresh, plan, old_metatable)
    -- A metatable that the old file did not give was set while the node ran, and stays.
    instances.bind(id, self, script, debug.getmetatable(fresh) or not plan.inherited and old_metatable or nil)
    tasks.redirect_timers(id, transplants.successors)
    tasks.unpark(id)
end

jit.off(true, true)

return reloading
