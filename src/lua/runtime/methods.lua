-- A node's methods as Lua functions. All come from the registry; the few here are those that Lua must do itself.
local host = require("host") --[[@as Host]]
local access = require("access")
local direct = require("direct")
local fail = require("faults").fail
local native = require("native")
local references = require("references")
local types = require("types")
local use = require("fields").use
local values = require("values")
local variables = require("variables")
local views = require("views")
local wire = require("wire")

local type, slot_of, take, is_here = type, access.slot_of, access.take, views.is_here
local find_function, invoke_all = variables.find_function, variables.invoke_all
local port, world, type_of = native.port, native.world, native.calls.type_of
local READ, CHANGE, CALL = native.Intent.READ_FIELD, native.Intent.CHANGE, native.Intent.CALL
local CALL_METHOD, SLOT = host.services.call_method, references.SLOT

local methods = {}

---The names that any type has a reflected method of.
local is_reflected = {}
for _, info in pairs(types.all) do
    for _, method in ipairs(info.methods) do
        is_reflected[method.name] = true
    end
end

---By name: makes the function, for a method that is more than a call of C++.
---@type table<string, fun(info: MethodInfo): function>
local special = {}
methods.special = special

local bound = {}

---@param info MethodInfo
---@param level TypeInfo the type that registers it
---@return function
function methods.bind(info, level)
    local id, intent, reach = info.id, info.const and READ or CHANGE, info.reach
    bound[id] = bound[id]
        or (level.name == "Node" or level.name == "Node3D") and special[info.name] and special[info.name](info)
        or direct.bind(info, function(target, ...)
            return use(target, CALL_METHOD, id, intent, reach, ...)
        end, true)
    return bound[id]
end

function special.exists()
    return function(target)
        return (references.of(target) or slot_of(target))[SLOT] ~= 0
    end
end

function special.enabled(info)
    return function(target, wanted, ...)
        -- The switch is constant in a round, so reading it, or setting it as it stands, need not wait.
        local is_enabled = use(target, CALL_METHOD, info.id, READ, native.Reach.TREE)
        if wanted == nil or wanted == is_enabled then return is_enabled end
        return (use(target, CALL_METHOD, info.id, CHANGE, info.reach, wanted))
    end
end

function special.tag(info)
    return function(target, tag, on, ...)
        if references.to(slot_of(target)):hasTag(tag) ~= (on ~= false) then
            use(target, CALL_METHOD, info.id, READ, info.reach, tag, on)
        end
    end
end

local function pack(...)
    return { n = select("#", ...), ... }
end

---Calls the reflected method of each level, and returns the last one's results, or nil if there is none.
local function call_reflected(target, name, ...)
    local results
    for _, level in ipairs(types.levels(type_of(port, slot_of(target)))) do
        for _, info in ipairs(level.methods) do
            if info.name == name then results = pack(methods.bind(info, level)(target, ...)) end
        end
    end
    return results
end

local function conclude(slot, name, reflected, is_found, ...)
    if is_found then return ... end
    if not reflected then fail("%s has no method or function %q", views.path_of(slot), name) end
    return unpack(reflected, 1, reflected.n)
end

local function call(target, name, ...)
    local slot = slot_of(target)
    if type(name) ~= "string" then values.expect(name, "string", "call") end
    local is_near = take(slot, CALL) or is_here(slot)
    local reflected = is_reflected[name] and call_reflected(target, name, ...)
    local first = world.gates[slot].instance
    if first ~= 0 and not is_near then
        return conclude(
            slot,
            name,
            reflected,
            wire.ask_scripted(host.services.perform, slot, host.operations.call, first, name, ...)
        )
    end
    local id, script_function = find_function(first, name)
    if script_function then return invoke_all(id, script_function, name, ...) end
    variables.refuse_if_off(first, name)
    return conclude(slot, name, reflected, false)
end
methods.call = call

function special.call()
    return call
end

return methods
