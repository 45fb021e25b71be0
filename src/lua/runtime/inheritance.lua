-- A script whose table inherits from others exports their variables as its own. Each node gets a copy of those, since a
-- base that is a module serves every node of its lane.
local check_loop = require("watchdog").check_loop
local copy_value = require("marshal").copy
local is_plain = require("metatables").is_plain
local is_marker = require("values").is_marker

local metatable_of = debug.getmetatable

local inheritance = {}

---The tables that `__index` leads to, the nearest first.
---@param heir table
---@return table[]
function inheritance.bases_of(heir)
    local bases, seen = {}, { [heir] = true }
    while true do
        local base = metatable_of(heir) and rawget(metatable_of(heir), "__index")
        if type(base) ~= "table" or seen[base] or not is_plain(base) then return bases end
        bases[#bases + 1], seen[base], heir = base, true, base
    end
end

---The bases, and the classes that class libraries link the table to. None of them is a variable.
---@param heir table
---@return table[] ancestors the nearest first
---@return table<table, boolean> set
function inheritance.ancestors_of(heir)
    local ancestors, set = inheritance.bases_of(heir), {}
    local linked = metatable_of(heir) and heir
    while linked do
        linked = rawget(linked, "class") or rawget(linked, "super")
        linked = type(linked) == "table" and not set[linked] and linked
        if linked then
            ancestors[#ancestors + 1], set[linked] = linked, true
        end
    end
    for _, ancestor in ipairs(ancestors) do
        set[ancestor] = true
    end
    return ancestors, set
end

---Whether a copy would serve as well: it holds no function or object, in as many levels of tables as given.
---@param value any
---@param levels integer
---@return boolean
function inheritance.is_data(value, levels)
    if type(value) ~= "table" or is_marker(value) then return type(value) ~= "function" and type(value) ~= "thread" end
    if levels == 0 or metatable_of(value) then return false end
    for _, item in next, value do
        check_loop()
        if not inheritance.is_data(item, levels - 1) then return false end
    end
    return true
end

local function copy(value)
    if type(value) == "cdata" then return (copy_value(value)) end
    if type(value) ~= "table" or not is_plain(value) then return value end
    local result = {}
    for key, item in next, value do
        check_loop()
        result[key] = copy(item)
    end
    return result
end

---@param heir table
---@param keys table<string, true|"inherited"> its script's
function inheritance.take_all(heir, keys)
    for key, origin in pairs(keys) do
        if origin == "inherited" and rawget(heir, key) == nil then rawset(heir, key, copy(heir[key])) end
    end
end

jit.off(true, true)

return inheritance
