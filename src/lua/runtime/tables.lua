-- Lua's table functions, as in 5.4: they honour metamethods, and so work on views.
local host = require("host") --[[@as Host]]
local arguments = require("arguments")
local check_loop = require("watchdog").check_loop
local fail = require("faults").fail
local length = require("arithmetic").length
local new_table = require("table.new")
local numerals = require("numerals")
local values = require("values")

local type, select, rawget, metatable_of = type, select, rawget, debug.getmetatable
local raw_next, raw_ipairs, raw_unpack, raw_concat = next, ipairs, unpack, table.concat
local integer, tobit = arguments.integer, bit.tobit
local NEXT, IS_VIEW = values.NEXT, values.IS_VIEW

local tables = { library = {} }
local library = tables.library

local function metatable_of_table(value, subject)
    if type(value) ~= "table" then
        fail("bad argument #1 to '%s' (table expected, got %s)", subject, values.kind_of(value))
    end
    return (metatable_of(value))
end

tables.length = length

---The length as the library takes it, which a `__len` must make an integer.
local function size_of(source, ...)
    if not metatable_of(source) then return #source end
    local size = numerals.coerce(length(source))
    if not (size and numerals.is_integer(size)) then fail("object length is not an integer") end
    return size
end
tables.size_of = size_of

---In 5.4 the length of `{ ... }` passes over nils in the middle. Here it does if the array has no room to spare.
local function fit(items, count)
    if #items == count then return items end
    if items[count] == nil and items[count - 1] ~= nil then count = count - 1 end
    local fitted = new_table(count, 1)
    for index = 1, count do
        fitted[index] = items[index]
    end
    fitted.n = items.n
    return fitted
end

---@param ... any
---@return any[]
function tables.list(...)
    return (fit({ ... }, select("#", ...)))
end

---`next` on a table's own contents.
local plain_next = host.lockstep and require("key_order").next or raw_next
tables.plain_next = plain_next

local function next(source, key, ...)
    local metatable = metatable_of_table(source, "next")
    local found, value = (metatable and rawget(metatable, NEXT) or plain_next)(source, key)
    if found == nil then return nil end
    return found, value
end
tables.next = next

---For a `for` loop, which keeps the iterator from the script.
local function raw_pairs(source, ...)
    local metatable = metatable_of_table(source, "pairs")
    if metatable and rawget(metatable, "__pairs") then
        local iterator, invariant, first = metatable.__pairs(source)
        return iterator, invariant, first
    end
    if metatable and rawget(metatable, NEXT) then return next, source, nil end
    return host.lockstep and require("key_order").iterator(source) or raw_next, source, nil
end
tables.raw_pairs = raw_pairs

function tables.pairs(source, ...)
    local iterator, invariant, first = raw_pairs(source)
    return rawequal(iterator, raw_next) and next or iterator, invariant, first
end

local function next_item(source, index, ...)
    local value = source[index + 1]
    if value ~= nil then return index + 1, value end
end

local raw_next_item = raw_ipairs({})
function tables.ipairs(source)
    if type(source) == "string" then return next_item, source, 0 end
    return metatable_of_table(source, "ipairs") and next_item or raw_next_item, source, 0
end

local function pass(...)
    return ...
end

function library.unpack(source, first, last, ...)
    local metatable = type(source) == "string" or metatable_of_table(source, "unpack")
    first = integer(first, 2, "unpack", 1)
    last = last == nil and size_of(source) or integer(last, 3, "unpack")
    arguments.expect_room(last - first + 1, "unpack")
    if not metatable and tobit(first) == first and tobit(last) == last then
        return pass(raw_unpack(source, first, last))
    end
    local items, count = {}, math.max(last - first + 1, 0)
    for index = 1, count do
        items[index] = source[first + (index - 1)]
    end
    return pass(raw_unpack(items, 1, count))
end

local function holds_only_strings(source, first, last)
    for index = first, last do
        if type(source[index]) ~= "string" then return false end
    end
    return true
end

function library.concat(source, separator, first, last, ...)
    local metatable, size = metatable_of_table(source, "concat"), size_of(source)
    separator = separator == nil and "" or arguments.string(separator, 2, "concat")
    first, last = integer(first, 3, "concat", 1), integer(last, 4, "concat", size)
    if not metatable and tobit(first) == first and tobit(last) == last and holds_only_strings(source, first, last) then
        return (raw_concat(source, separator, first, last))
    end
    local texts = {}
    for offset = 0, last - first do
        check_loop()
        local item = source[first + offset]
        if type(item) ~= "string" and type(item) ~= "number" then
            fail("invalid value (%s) at index %d in table for 'concat'", values.kind_of(item), first + offset)
        end
        texts[offset + 1] = type(item) == "number" and not numerals.is_plain(item) and numerals.write(item) or item
    end
    return (raw_concat(texts, separator))
end

function library.pack(...)
    local count = select("#", ...)
    return (fit({ n = count, ... }, count))
end

local function move(source, first, last, to, target, ...)
    if to > first and to <= last and target == source then
        for offset = last - first, 0, -1 do
            check_loop()
            target[to + offset] = source[first + offset]
        end
    else
        for offset = 0, last - first do
            check_loop()
            target[to + offset] = source[first + offset]
        end
    end
    return target
end

function library.move(source, first, last, to, target, ...)
    first, last, to = integer(first, 2, "move"), integer(last, 3, "move"), integer(to, 4, "move")
    if target == nil then target = source end
    arguments.expect(source, 1, "move", "table")
    arguments.expect(target, 5, "move", "table")
    if last - first > numerals.LARGEST - math.max(to, 1) then numerals.refuse("'move'") end
    return (move(source, first, last, to, target))
end

local function check_position(position, last, subject)
    if position < 1 or position > last then arguments.fail(2, subject, "position out of bounds") end
end

function library.insert(target, ...)
    metatable_of_table(target, "insert")
    local count, size = select("#", ...), size_of(target)
    local position, value = ...
    if count == 1 then
        position, value = size + 1, position
    elseif count == 2 then
        position = integer(position, 2, "insert")
        check_position(position, size + 1, "insert")
        move(target, position, size, position + 1, target)
    else
        fail("wrong number of arguments to 'insert'")
    end
    target[position] = value
end

function library.remove(target, position, ...)
    metatable_of_table(target, "remove")
    local size = size_of(target)
    position = integer(position, 2, "remove", size)
    if position ~= size then check_position(position, size + 1, "remove") end
    local value = target[position]
    if position < size then move(target, position + 1, size, position, target) end
    target[position < size and size or position] = nil
    return value
end

---A view has no contents of its own, so going round its metamethods would only lose the write.
function tables.rawset(target, key, value, ...)
    if host.lockstep then require("key_order").note(key) end
    local metatable = metatable_of_table(target, "rawset")
    if not (metatable and rawget(metatable, IS_VIEW)) then return (rawset(target, key, value)) end
    target[key] = value
    return target
end

function tables.rawget(source, key, ...)
    local metatable = metatable_of_table(source, "rawget")
    if metatable and rawget(metatable, IS_VIEW) then return source[key] end
    return (rawget(source, key))
end

function tables.rawlen(source, ...)
    if type(source) ~= "string" then arguments.expect(source, 1, "rawlen", "table") end
    local metatable = type(source) == "table" and metatable_of(source)
    return metatable and rawget(metatable, IS_VIEW) and length(source) or #source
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
