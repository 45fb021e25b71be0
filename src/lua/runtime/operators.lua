-- What the source pass turns syntax into, where LuaJIT lacks it or the scheduler must hear of it.
local access = require("access")
local arguments = require("arguments")
local coerce = require("numerals").coerce
local fail = require("faults").fail
local native = require("native")
local references = require("references")
local tables = require("tables")
local values = require("values")
local vectors = require("vectors")
local views = require("views")
local watchdog = require("watchdog")

local type, rawget = type, rawget
local state, take = native.state, access.take
local KIND, SLOT, OWNER, CHANGE = values.KIND, references.SLOT, views.OWNER, native.Intent.CHANGE

local operators = {
    list = tables.list,
    new_table = require("table.new"),
    concat = require("concatenation"),
    open = require("closing").open,
    close = require("closing").close,
}

for _, family in ipairs({ "arithmetic", "comparisons" }) do
    for name, operator in pairs(require(family)) do
        operators[name] = operator
    end
end

operators.raw_pairs, operators.check_call, operators.check_loop =
    tables.raw_pairs, watchdog.check_call, watchdog.check_loop
operators.note_key = require("host").lockstep and require("key_order").note or nil

function operators.pass(...)
    return ...
end

---Stands around a part of Lua's library that scripts do not get, where it is called or indexed.
function operators.absent(value, name)
    return value or (fail("%s is not supported: scripts get no files, processes, environment or debugger", name))
end

---Stands around the step of a `for`.
function operators.step(step)
    if coerce(step) == 0 then fail("'for' step is zero") end
    return step
end

---Stands around the first argument of `select`.
function operators.selection(choice)
    return type(choice) == "string" and choice:sub(1, 1) == "#" and "#" or (arguments.index(choice, 1, "select"))
end

operators.globals = setmetatable({}, {
    __newindex = function(_, name)
        fail(
            "cannot assign the global %q: make it a local or a variable of self; "
                .. "state that nodes share belongs on a node, such as one under node://global, or in a module",
            tostring(name)
        )
    end,
})

---A read of `value` is about to lead to a write, so its node is taken as for the write.
local function claim(value, ...)
    local reference = value
    if type(value) == "table" then reference = rawget(value, OWNER) end
    if type(reference) == "cdata" and reference[KIND] == "node" and reference[SLOT] ~= 0 then
        take(reference[SLOT], CHANGE)
    end
    return value
end
operators.claim = claim

---Code that the source pass cannot see into is about to read something that leads to a write.
function operators.careful(value, ...)
    state.careful = 1
    return (claim(value))
end

---For `a.b.x = component`. Gives a new vector for the caller to store, or assigns to anything else and gives nil.
---@param value any
---@param key any
---@param component any
---@return any
function operators.with(value, key, component, ...)
    local lua_type = type(value)
    if lua_type ~= "table" and lua_type ~= "cdata" then
        fail("attempt to index a %s value (to assign %q)", lua_type, tostring(key))
    end
    local vector = lua_type == "cdata" and vectors[value[KIND]]
    local target = vector and vector.make(vector.components(value)) or value
    target[key] = component
    return vector and target or nil
end

return operators
