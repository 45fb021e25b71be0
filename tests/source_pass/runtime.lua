-- Just enough of a runtime to run lowered code. Returns a function that runs it and describes the outcome.
local Vector = {}

function vec3(x, y, z)
    return (setmetatable({ x = x, y = y, z = z }, Vector))
end
function Vector.__add(a, b)
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z)
end
function Vector.__tostring(v)
    return v.x .. "," .. v.y .. "," .. v.z
end

-- Like a reflected field, its `position` gives and takes copies.
function new_node()
    local position, zero = vec3(0, 0, 0), vec3(0, 0, 0)
    return setmetatable({}, {
        __index = function()
            return position + zero
        end,
        __newindex = function(_, _, value)
            position = value + zero
        end,
    })
end

local function identity(value)
    return value
end

local imports = {
    idiv = function(a, b)
        return (math.floor(a / b))
    end,
    mod = function(a, b)
        return a % b
    end,
    concat = function(count, _, ...)
        return (table.concat({ ... }, "", 1, count))
    end,
    list = function(...)
        return { ... }
    end,
    equal = rawequal,
    absent = identity,
    selection = identity,
    band = bit.band,
    bor = bit.bor,
    bxor = bit.bxor,
    shl = bit.lshift,
    shr = bit.rshift,
    bnot = bit.bnot,
    length = function(value)
        return #value
    end,
    globals = setmetatable({}, {
        __newindex = function(_, name)
            error("cannot assign global " .. name, 2)
        end,
    }),
    with = function(value, key, component)
        if getmetatable(value) ~= Vector then
            value[key] = component
            return nil
        end
        local copy = vec3(value.x, value.y, value.z)
        copy[key] = component
        return copy
    end,
    note_key = function(key)
        noted = (noted or "") .. tostring(key)
        return key
    end,
    compile = function(source)
        return assert(loadstring(source, "=test"))
    end,
    check_call = identity,
    check_loop = identity,
    raw_pairs = pairs,
    claim = identity,
    careful = identity,
    pass = function(...)
        return ...
    end,
    new_table = require("table.new"),
}

local function import(name)
    local library, member = name:match("^(.*)%.(.*)$")
    return imports[name] or library and _G[library][member] or _G[name]
end

local function describe(_, ...)
    local words = {}
    for i = 1, select("#", ...) do
        words[i] = tostring((select(i, ...)))
    end
    return table.concat(words, " ")
end

local actions = {
    load = function()
        return "loaded"
    end,
    run = function(file)
        return file()
    end,
    compare_probes = function(file)
        local first, second = file(), file()
        return rawequal(first.probe, second.probe)
    end,
}

return function(code, action)
    local chunk, problem = loadstring(code, "=test")
    return problem or describe(pcall(actions[action], chunk(import)))
end
