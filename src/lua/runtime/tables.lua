-- Lua's table functions, as in 5.4: they honour metamethods, and so work on views.
local host = require("host") --[[@as Host]]
local fail = require("faults").fail
local values = require("values")

local type, select, metatable_of = type, select, debug.getmetatable
local raw_next, raw_ipairs, raw_unpack, raw_concat = next, ipairs, unpack, table.concat
local NEXT, IS_VIEW = values.NEXT, values.IS_VIEW

local tables = { library = {} }
local library = tables.library

local function metatable_of_table(value, subject)
    if type(value) ~= "table" then
        fail("bad argument #1 to '%s' (table expected, got %s)", subject, values.kind_of(value))
    end
    return (metatable_of(value))
end

local function length(value, ...)
    if type(value) == "table" then
        local metatable = metatable_of(value)
        if metatable and metatable.__len then return (metatable.__len(value)) end
    elseif type(value) ~= "string" then
        fail("attempt to get length of a %s value", values.kind_of(value))
    end
    return #value
end
tables.length = length

---`next` on a table's own contents.
local plain_next = host.lockstep and require("key_order").next or raw_next
tables.plain_next = plain_next

local function next(source, key, ...)
    local metatable = metatable_of_table(source, "next")
    local found, value = (metatable and metatable[NEXT] or plain_next)(source, key)
    if found == nil then return nil end
    return found, value
end
tables.next = next

function tables.pairs(source, ...)
    local metatable = metatable_of_table(source, "pairs")
    if metatable and metatable.__pairs then
        local iterator, invariant, first = metatable.__pairs(source)
        return iterator, invariant, first
    end
    if metatable and metatable[NEXT] then return next, source, nil end
    return host.lockstep and require("key_order").iterator(source) or raw_next, source, nil
end

local function next_item(source, index, ...)
    local value = source[index + 1]
    if value ~= nil then return index + 1, value end
end

local raw_next_item = raw_ipairs({})
function tables.ipairs(source)
    return metatable_of_table(source, "ipairs") and next_item or raw_next_item, source, 0
end

---The items of a table with metamethods, in a plain one.
local function gather(source, first, last)
    local items = {}
    for index = first, last do
        items[index] = source[index]
    end
    return items
end

local function pass(...)
    return ...
end

function library.unpack(source, first, last, ...)
    local metatable = metatable_of_table(source, "unpack")
    first, last = first or 1, last or length(source)
    if last - first >= 1e6 then fail("too many results to unpack") end
    return pass(raw_unpack(metatable and gather(source, first, last) or source, first, last))
end

function library.concat(source, separator, first, last, ...)
    local metatable = metatable_of_table(source, "concat")
    first, last = first or 1, last or length(source)
    return (raw_concat(metatable and gather(source, first, last) or source, separator or "", first, last))
end

function library.pack(...)
    return { n = select("#", ...), ... }
end

local function move(source, first, last, to, target, ...)
    target = target or source
    if to > first and to <= last and target == source then
        for offset = last - first, 0, -1 do
            target[to + offset] = source[first + offset]
        end
    else
        for offset = 0, last - first do
            target[to + offset] = source[first + offset]
        end
    end
    return target
end
library.move = move

local function check_position(position, last, subject)
    if type(position) ~= "number" or position < 1 or position > last or position % 1 ~= 0 then
        fail("bad argument #2 to '%s' (position out of bounds)", subject)
    end
end

function library.insert(target, ...)
    metatable_of_table(target, "insert")
    local count, size = select("#", ...), length(target)
    local position, value = ...
    if count == 1 then
        position, value = size + 1, position
    elseif count == 2 then
        check_position(position, size + 1, "insert")
        move(target, position, size, position + 1)
    else
        fail("wrong number of arguments to 'insert'")
    end
    target[position] = value
end

function library.remove(target, position, ...)
    metatable_of_table(target, "remove")
    local size = length(target)
    position = position or size
    if position ~= size then check_position(position, size + 1, "remove") end
    local value = target[position]
    if position < size then move(target, position + 1, size, position) end
    if size > 0 and position <= size then target[size] = nil end
    return value
end

---A view has no contents of its own, so going round its metamethods would only lose the write.
function tables.rawset(target, key, value, ...)
    if host.lockstep then require("key_order").note(key) end
    local metatable = metatable_of_table(target, "rawset")
    if not (metatable and metatable[IS_VIEW]) then return (rawset(target, key, value)) end
    target[key] = value
    return target
end

function tables.rawget(source, key, ...)
    local metatable = metatable_of_table(source, "rawget")
    if metatable and metatable[IS_VIEW] then return source[key] end
    return (rawget(source, key))
end

function tables.rawlen(source, ...)
    local metatable = type(source) == "table" and metatable_of(source)
    return metatable and metatable[IS_VIEW] and length(source) or #source
end

---A view of `contents` that refuses writes.
---@param contents table
---@param name string
---@return table
function tables.read_only(contents, name)
    return (
        setmetatable({}, {
            __index = contents,
            __newindex = function()
                fail("%s is read-only", name)
            end,
            __len = function()
                return #contents
            end,
            __metatable = false,
            [IS_VIEW] = true,
            [NEXT] = function(_, key)
                local found, value = plain_next(contents, key)
                return found, value
            end,
        })
    )
end

return tables
