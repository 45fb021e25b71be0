-- The global table of each module that the host has registered, by name.
local host = require("host") --[[@as Host]]
local direct = require("direct")
local fail = require("faults").fail
local native = require("native")
local request = require("access").request
local types = require("types")
local wire = require("wire")

local CALL_MODULE, CHANGE, ANCESTORS = host.services.call_module, native.Intent.CHANGE, native.Reach.ANCESTORS

---@param info MethodInfo
local function bind(info)
    local id, reach = info.id, info.reach
    if reach > ANCESTORS then
        return function(...)
            request(0, CHANGE, reach)
            return wire.ask_scripted(CALL_MODULE, 0, id, ...)
        end
    end
    return direct.bind(info, function(...)
        return wire.ask(CALL_MODULE, 0, id, ...)
    end, false)
end

local engine_modules = {}

for name, methods in pairs(types.modules) do
    engine_modules[name] = {}
    for _, info in ipairs(methods) do
        engine_modules[name][info.name] = bind(info)
    end
end

for name, reason in pairs(types.absent_modules) do
    engine_modules[name] = setmetatable({}, {
        __index = function()
            fail(reason)
        end,
    })
end

return engine_modules
