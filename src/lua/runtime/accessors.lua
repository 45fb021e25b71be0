-- Writes each node type's `__index` and `__newindex` as a chain of comparisons with its members' names. In a script's
-- trace the key is a constant, so the chain folds away, and what is left of `self.position` is three loads.
local ffi = require("ffi")
local host = require("host") --[[@as Host]]
local access = require("access")
local compiler = require("compiler")
local direct = require("direct")
local fields = require("fields")
local layouts = require("layouts")
local methods = require("methods")
local native = require("native")
local references = require("references")
local types = require("types")
local values = require("values")
local views = require("views")

local accessors = {}

---A constant to the compiler, so that only a world which watches nodes pays for looking.
local watches_nodes = native.world.watches_nodes
local world, slot_of = native.world, access.slot_of

local function is_watched(target)
    return watches_nodes and world.gates[slot_of(target)].watched
end

function accessors.begin_watching()
    debug.setupvalue(is_watched, 1, true)
    compiler.start_afresh()
end

---What the written code can name.
local scope = { use = fields.use, view_of = fields.view_of, is_watched = is_watched, KIND = values.KIND }

local TEMPLATE = [[
return function(target, key, ...)
    $getters
    return (otherwise_get(target, key))
end, function(target, key, value, ...)
    $setters
    otherwise_set(target, key, value)
end]]

local function fill(template, parts)
    return (template:gsub("%$(%w+)", parts))
end

---The code that reads a field, and the code that writes it.
---@param field FieldInfo
---@param slot integer a node of the type
local function field_code(field, slot)
    local parts = { reach = field.reach, name = field.name }
    parts.get = ("%d, %d, %d"):format(host.services.get_field, field.id, native.Intent.READ_FIELD)
    parts.set = ("%d, %d, %d"):format(host.services.set_field, field.id, native.Intent.CHANGE)
    local get, set = "(use(target, $get, $reach))", "use(target, $set, $reach, value)"

    if field.array then
        get = "(view_of(target, members.$name))"
    elseif field.storage > 0 and slot ~= 0 then
        local offset = native.calls.offset_of(native.port, slot, field.id)
        local store = layouts.store(field, "writable(target)", offset, "value")
        if field.transform and not types.all[native.calls.type_of(native.port, slot)].watched then
            store = ("if is_watched(target) then %s else %s end"):format(direct.setter(field), store)
        elseif field.setter then
            store = direct.setter(field)
        end
        get = layouts.load(field, "readable(target)", offset)
        set = ("if %s then %s else %s end"):format(layouts.check(field, "value"), store, set)
    end
    return fill(get, parts), fill(set, parts)
end

---A type's members by name, those of derived levels replacing those of their bases.
---@param index integer
---@return table<string, FieldInfo|function>
local function members_of(index)
    local members = {}
    for _, level in ipairs(types.levels(index)) do
        for _, info in ipairs(level.methods) do
            members[info.name] = methods.bind(info, level)
        end
        for _, field in ipairs(level.fields) do
            members[field.name], members["m_" .. field.name] = field, field
        end
    end
    return members
end

---Returns `__index` and `__newindex`. `side` adds to the scope what differs between `self` and references.
local function write(members, slot, side, first_getter)
    local names = {}
    for name in pairs(members) do
        names[#names + 1] = name
    end
    -- Interpreted code does walk the chain, so the likeliest names go first.
    local function rank(name)
        return (type(members[name]) == "function" and "2" or name:find("^m_") and "3" or "1") .. name
    end
    table.sort(names, function(left, right)
        return rank(left) < rank(right)
    end)

    local getters, setters = { first_getter }, {}
    for _, name in ipairs(names) do
        local get, set = ("members[%q]"):format(name), nil
        if type(members[name]) == "table" then
            get, set = field_code(members[name], slot)
        end
        getters[#getters + 1] = ("if key == %q then return %s end"):format(name, get)
        setters[#setters + 1] = set and ("if key == %q then %s return end"):format(name, set)
    end

    local source = fill(TEMPLATE, { getters = table.concat(getters, "\n"), setters = table.concat(setters, "\n") })
    return layouts.run(source, { members = members }, scope, direct.scope, side)
end

local function is_same_node(left, right)
    return (rawequal(references.of(left), references.of(right)))
end

---@param target any a reference or `self`
---@return string
local function describe(target)
    local reference = references.of(target)
    local slot = reference[references.SLOT]
    if slot == 0 then return ("Node(%s, removed)"):format(access.last_name(reference)) end
    return ("%s(%s)"):format(types.all[native.calls.type_of(native.port, slot)].name, views.path_of(slot))
end
accessors.describe = describe

local constructors = {}

local function new_constructor(index, slot)
    local side = {
        readable = access.readable,
        writable = access.writable,
        otherwise_get = views.get_variable,
        otherwise_set = views.set_variable,
    }
    local get, set = write(members_of(index), slot, side, 'if key == KIND then return "node" end')
    local metatable = { __index = get, __newindex = set, __eq = is_same_node, __tostring = describe }
    constructors[index] = ffi.metatype(references.new_ctype(), metatable)
    return constructors[index]
end
jit.off(new_constructor)

function references.constructor_for(index, slot)
    return constructors[index] or (new_constructor(index, slot))
end

local for_self = {}

---The `__index` and `__newindex` of `self`, less the members that the script's own keys hide.
---@param index integer the node's type
---@param slot integer
---@param keys table<string, any>
---@return { get: function, set: function, members: table }
function accessors.for_self(index, slot, keys)
    local members, hidden = members_of(index), {}
    for key in pairs(keys) do
        if members[key] then
            hidden[#hidden + 1], members[key] = key, nil
        end
    end
    table.sort(hidden)
    local signature = index .. " " .. table.concat(hidden, " ")
    if not for_self[signature] then
        local side =
            { readable = access.own, writable = access.own, otherwise_get = function() end, otherwise_set = rawset }
        local get, set = write(members, slot, side)
        for_self[signature] =
            { get = get, set = set, members = members, describe = describe, is_same_node = is_same_node }
    end
    return for_self[signature]
end

for _, once in ipairs({ field_code, members_of, write, accessors.for_self }) do
    jit.off(once, true)
end

return accessors
