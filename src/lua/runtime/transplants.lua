-- Moves a file's new code into the table that its old code made. That table must stay, since tasks, closures and other
-- objects hold it; so the new functions, which have captured a fresh table and fresh locals, are pointed at the old.
local is_plain = require("metatables").is_plain

local type, next, rawget, rawset, metatable_of = type, next, rawget, rawset, debug.getmetatable
local getupvalue = debug.getupvalue
local WEAK_KEYS = { __mode = "k" }

local transplants = {}

---@alias Fate
---| "keep" # the value stays, even if it is nil; a function is replaced or removed
---| "reset" # the fresh table's value takes its place
---| "merge" # a group, whose members have fates of their own

---One file's reload, for all of its tables on this lane.
---@class Plan
---@field path string
---@field locals table<string, boolean> those that keep their values
---@field fates table<any, Fate> by slash path. Without one, a value only fills a gap.
---@field seen_before table? what has been walked in the old code, since nodes share much of it
---@field seen_after table? the same for the new code

---The function that has lately taken each one's place.
---@type table<function, function>
transplants.successors = setmetatable({}, WEAK_KEYS)

---Whether a value is a script's own table or function. The runtime's functions have the real globals.
local function is_walked(value)
    local lua_type = type(value)
    return lua_type == "table" and is_plain(value) or lua_type == "function" and getfenv(value) ~= _G
end

---Goes through all that can be reached from `queue`, puts substitutes in place, and calls `on_local(holder, index,
---name)` for each captured local of the plan.
local function walk(queue, seen, plan, substitutes, on_local)
    local count, source = #queue, "@" .. plan.path
    local function reach(value)
        if is_walked(value) and not seen[value] then
            count = count + 1
            seen[value], queue[count] = true, value
        end
    end

    for _, object in ipairs(queue) do
        if type(object) == "table" then
            for key, value in next, object do
                if substitutes[value] then rawset(object, key, substitutes[value]) end
                reach(substitutes[value] or value)
            end
            local metatable = metatable_of(object)
            if substitutes[metatable] then debug.setmetatable(object, substitutes[metatable]) end
            if is_plain(object) then reach(metatable) end
        else
            for index = 1, math.huge do
                local name, value = getupvalue(object, index)
                if not name then break end
                if substitutes[value] then debug.setupvalue(object, index, substitutes[value]) end
                reach(substitutes[value] or value)
                if plan.locals[name] and debug.getinfo(object, "S").source == source then
                    on_local(object, index, name)
                end
            end
        end
    end
end

local function path_of(prefix, key)
    return prefix and type(key) == "string" and prefix .. key or not prefix and key
end

local function merge(live, fresh, fates, prefix, substitutes)
    substitutes[fresh] = live
    for key, old in next, live do
        if rawget(fresh, key) == nil then
            local fate = fates[path_of(prefix, key)]
            if fate == "reset" or fate and type(old) == "function" then rawset(live, key, nil) end
        end
    end
    for key, new in next, fresh do
        local old, path = rawget(live, key), path_of(prefix, key)
        local fate = fates[path]
        if type(new) == "function" then
            if type(old) == "function" then transplants.successors[old] = new end
            rawset(live, key, new)
        elseif
            fate == "merge"
            and type(old) == "table"
            and type(new) == "table"
            and is_plain(old)
            and is_plain(new)
        then
            merge(old, new, fates, path .. "/", substitutes)
        elseif fate == "reset" or fate ~= "keep" and old == nil then
            rawset(live, key, new)
        end
    end
end

local NONE = {}

---Finds the lasting locals that the old code has captured. Returns what makes the new code share one of them.
local function find_locals(roots, plan)
    local holders, indexes = {}, {}
    plan.seen_before = plan.seen_before or setmetatable({}, WEAK_KEYS)
    walk(roots, plan.seen_before, plan, NONE, function(holder, index, name)
        holders[name], indexes[name] = holder, index
    end)
    return function(holder, index, name)
        if holders[name] then debug.upvaluejoin(holder, index, holders[name], indexes[name]) end
    end
end

---Gives `live` the contents of `fresh`, as the plan says. Its metatable is left to the caller.
---@param live table|function a module may be a function, of which only the locals last
---@param fresh table|function of the same type
---@param plan Plan
---@param old_metatable table? the one that the script gave to `live`
function transplants.graft(live, fresh, plan, old_metatable)
    local share_local = next(plan.locals) and find_locals({ live, old_metatable }, plan)
    local substitutes, roots = {}, { fresh }
    if type(live) == "table" then
        merge(live, fresh, plan.fates, nil, substitutes)
        roots[1], roots[2] = live, metatable_of(fresh)
    else
        transplants.successors[live] = fresh --[[@as function]]
    end
    plan.seen_after = plan.seen_after or setmetatable({}, WEAK_KEYS)
    walk(roots, plan.seen_after, plan, substitutes, share_local)
end

jit.off(true, true)

return transplants
