-- What the cases may call.
---@per_lane
local kit = {}

---Ends a case whose integers have left the range in which doubles are exact, and takes the sign off a zero.
function kit.exact(number)
    if math.abs(number) >= 2 ^ 53 and math.abs(number) < math.huge then error("a large number is not supported", 0) end
    return number == 0 and 0 or number
end

function kit.plain(number)
    return math.abs(number) <= 2 ^ 53 and math.tointeger(number) or number
end

function kit.collect(...)
    local all = {}
    for key, value in ... do
        all[#all + 1] = { key, value }
    end
    return all
end

---The results of a function, and the table that it was given.
function kit.changed(target, change, ...)
    return table.pack(change(target, ...)).n, target
end

function kit.round_trip(format, ...)
    local packed = string.pack(format, ...)
    return packed, string.unpack(format, packed)
end

---A table that has its contents only through metamethods.
function kit.proxy(note, contents)
    local size = #contents
    return setmetatable({}, {
        __index = contents,
        __newindex = function(_, key, value)
            contents[key] = select(2, note(key, value))
        end,
        __len = function()
            return size
        end,
    })
end

---Two objects with one metatable, whose metamethods note their calls.
function kit.objects(note, name, ...)
    local metatable = {}
    for index, event in ipairs({ ... }) do
        metatable["__" .. event] = function(...)
            note(name, event, ...)
            return index % 3 ~= 0 and name, "dropped unless called"
        end
    end
    return setmetatable({ name }, metatable), setmetatable({ "twin" }, metatable)
end

function kit.closer(note, name, problem)
    return setmetatable({}, {
        __close = function(_, raised)
            note("closed", name, type(raised))
            if problem then error(problem, 0) end
        end,
    })
end

---An iterator over 1 and 2, with a closing value.
function kit.counter(closable)
    local function count(last, previous)
        return previous < last and previous + 1 or nil
    end
    return count, 2, 0, closable
end

return kit
