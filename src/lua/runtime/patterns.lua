-- `find`, `match`, `gmatch` and `gsub`, on the matcher of patterns.h.
local ffi = require("ffi")
local host = require("host") --[[@as Host]]
local arguments = require("arguments")
local check_loop = require("watchdog").check_loop
local fail = require("faults").fail
local native = require("native")
local values = require("values")
local wire = require("wire")

local type, sub, min, max, raw_find = type, string.sub, math.min, math.max, string.find
local as_text, as_integer = arguments.string, arguments.index
local port, find_pattern, replace_pattern = native.port, native.calls.find_pattern, native.calls.replace_pattern
local TEXT, FIND, MATCH, EACH = native.Search.TEXT, native.Search.FIND, native.Search.MATCH, native.Search.EACH
---LuaJIT's plain search is compiled in line, but may compare the whole of what it seeks at every place.
local LONGEST_SOUGHT_IN_LINE = 64

local patterns = {}

---How many bytes lie before a position that may count from the end. At most one more than the text has.
local function offset_of(from, text, subject)
    if from == nil then return 0 end
    from = as_integer(from, 3, subject)
    return from < 0 and max(#text + from, 0) or (min(max(from - 1, 0), #text + 1))
end

local function search(how, text, pattern, from, previous_end)
    local status = find_pattern(port, how, text, #text, pattern, #pattern, from, previous_end)
    if status < 0 then wire.receive(status) end
    return status > 0
end

local function captured(text, index)
    local start, length = port.match.captures[index].start, port.match.captures[index].length
    return length < 0 and start + 1 or (sub(text, start + 1, start + length))
end

---Three at a time, since the compiler unrolls only so much recursion.
local function captures_from(text, index)
    local count = port.match.count - index
    if count == 1 then return (captured(text, index)) end
    if count == 2 then return captured(text, index), (captured(text, index + 1)) end
    if count == 3 then return captured(text, index), captured(text, index + 1), (captured(text, index + 2)) end
    return captured(text, index), captured(text, index + 1), captured(text, index + 2), captures_from(text, index + 3)
end

local function captures_or_whole(text)
    if port.match.count > 0 then return captures_from(text, 0) end
    return (sub(text, port.match.whole.start + 1, port.match.whole.start + port.match.whole.length))
end

function patterns.find(text, pattern, from, is_plain)
    text, pattern = as_text(text, 1, "find"), as_text(pattern, 2, "find")
    from = offset_of(from, text, "find")
    if is_plain and #pattern <= LONGEST_SOUGHT_IN_LINE and from <= #text then
        local first, last = raw_find(text, pattern, from + 1, true)
        if first then return first, last end
        return nil
    end
    if not search(is_plain and TEXT or FIND, text, pattern, from, -1) then return nil end
    local start, length = port.match.whole.start, port.match.whole.length
    if port.match.count == 0 then return start + 1, start + length end
    return start + 1, start + length, captures_from(text, 0)
end

function patterns.match(text, pattern, from)
    text, pattern = as_text(text, 1, "match"), as_text(pattern, 2, "match")
    if not search(MATCH, text, pattern, offset_of(from, text, "match"), -1) then return nil end
    return captures_or_whole(text)
end

local function replacement_for(replace, text)
    local value
    if type(replace) == "table" then
        value = replace[captures_or_whole(text)]
    else
        value = replace(captures_or_whole(text))
    end
    if value and type(value) ~= "string" and type(value) ~= "number" then
        fail("invalid replacement value (a %s) in 'gsub'", values.kind_of(value))
    end
    return value and as_text(value, 3, "gsub")
end

---From Lua, so that the callback may suspend.
local function replace_each(text, pattern, replace, most, ...)
    local parts, count, copied = {}, 0, 0
    if sub(pattern, 1, 1) == "^" then most = min(most, 1) end
    while count < most and search(MATCH, text, pattern, copied, count > 0 and copied or -1) do
        check_loop()
        local start, length = port.match.whole.start, port.match.whole.length
        parts[2 * count + 1] = sub(text, copied + 1, start)
        parts[2 * count + 2] = replacement_for(replace, text) or sub(text, start + 1, start + length)
        count, copied = count + 1, start + length
    end
    parts[2 * count + 1] = sub(text, copied + 1)
    return table.concat(parts), count
end

function patterns.gsub(text, pattern, replace, most)
    text, pattern = as_text(text, 1, "gsub"), as_text(pattern, 2, "gsub")
    most = most == nil and #text + 1 or min(max(as_integer(most, 4, "gsub"), 0), #text + 1)
    if type(replace) == "function" or type(replace) == "table" then
        return replace_each(text, pattern, replace, most)
    end
    if type(replace) ~= "string" and type(replace) ~= "number" then
        fail("bad argument #3 to 'gsub' (string/function/table expected, got %s)", values.kind_of(replace))
    end
    replace = as_text(replace, 3, "gsub")
    local count = replace_pattern(port, text, #text, pattern, #pattern, replace, #replace, most)
    if count < 0 then wire.receive(count) end
    return count == 0 and text or ffi.string(port.replaced, port.replaced_size), count
end

local function new_iterator(text, pattern, from)
    local previous_end = -1
    return function()
        if not search(EACH, text, pattern, from, previous_end) then return end
        from = port.match.whole.start + port.match.whole.length
        previous_end = from
        return captures_or_whole(text)
    end
end
jit.off(new_iterator)

function patterns.gmatch(text, pattern, from)
    text, pattern = as_text(text, 1, "gmatch"), as_text(pattern, 2, "gmatch")
    -- Making a closure here would keep the caller from being compiled.
    return (host.call_apart(new_iterator, text, pattern, offset_of(from, text, "gmatch")))
end

return patterns
