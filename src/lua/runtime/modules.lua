-- `require`. A module runs once on each lane that asks for it.
local host = require("host") --[[@as Host]]
local access = require("access")
local fail = require("faults").fail
local state = require("native").state
local values = require("values")
local wire = require("wire")

local modules = {}

---Turns bytecode into the function that runs its file. Set by sandbox.lua.
---@type fun(bytecode: string): function
modules.open = nil

local LOADING = {}
local by_path, by_name = {}, {}

local function run(name, path, bytecode, seed)
    -- As no node, so that it draws the same random numbers on every lane, and none of its first user's.
    local user, nobody = state.running, state.instances[0]
    local stream = nobody.random
    by_path[path], state.running, nobody.random = LOADING, 0, seed
    local is_loaded, result = pcall(modules.open(bytecode), name, path)
    by_path[path], state.running, state.instances[0].random = nil, user, stream
    if not is_loaded then error(result, 0) end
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
    if by_path[path] == nil then run(name, path, bytecode, seed) end
    -- C++ checks each user of a module with state.
    if not keeps_state then by_name[name] = by_path[path] end
    return by_path[path]
end

return modules
