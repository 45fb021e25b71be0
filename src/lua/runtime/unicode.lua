-- The functions of `utf8`.
local arguments = require("arguments")
local check_loop = require("watchdog").check_loop
local fail = require("faults").fail

local byte, char, floor, as_string, index = string.byte, string.char, math.floor, arguments.string, arguments.index

local utf8 = {}

---By the number of continuation bytes: the least code that needs them.
local LEAST = { 0x80, 0x800, 0x10000, 0x200000, 0x4000000 }
local LARGEST, LARGEST_LAX = 0x10FFFF, 0x7FFFFFFF

local function is_continuation(text, at)
    local unit = byte(text, at)
    return unit ~= nil and unit >= 0x80 and unit < 0xC0
end

---The code that begins at a byte, and where the next begins. Nil if the bytes are not valid.
local function decode(text, at, is_lax)
    local lead = byte(text, at)
    if lead < 0x80 then return lead, at + 1 end
    local count = lead < 0xC0 and 0 or lead < 0xE0 and 1 or lead < 0xF0 and 2 or lead < 0xF8 and 3 or lead < 0xFC and 4
    count = count or lead < 0xFE and 5 or 0
    if count == 0 then return nil end
    local code = lead % 2 ^ (6 - count)
    for offset = 1, count do
        if not is_continuation(text, at + offset) then return nil end
        code = code * 64 + byte(text, at + offset) - 0x80
    end
    if code < LEAST[count] or not is_lax and (code > LARGEST or code >= 0xD800 and code <= 0xDFFF) then return nil end
    return code, at + count + 1
end

local function encode(code)
    if code < 0x80 then return (char(code)) end
    local tail, room = "", 64 -- For what is left of the code, in the first byte.
    repeat
        tail, code, room = char(0x80 + code % 64) .. tail, floor(code / 64), room / 2
    until code < room
    return char(256 - 2 * room + code) .. tail
end

---A position that may count from the end.
local function place(text, value, position, name, default)
    value = index(value, position, name, default)
    return value >= 0 and value or (math.max(#text + value + 1, 0))
end

function utf8.char(...)
    local characters = { ... }
    for position = 1, select("#", ...) do
        local code = arguments.integer(characters[position], position, "char")
        if code < 0 or code > LARGEST_LAX then arguments.fail(position, "char", "value out of range") end
        characters[position] = encode(code)
    end
    return (table.concat(characters))
end

local function pass(...)
    return ...
end

function utf8.codepoint(text, first, last, is_lax, ...)
    text = as_string(text, 1, "codepoint")
    first = place(text, first, 2, "codepoint", 1)
    last = place(text, last, 3, "codepoint", first)
    if first < 1 then arguments.fail(2, "codepoint", "out of bounds") end
    if last > #text then arguments.fail(3, "codepoint", "out of bounds") end
    local codes, count = {}, 0
    while first <= last do
        count = count + 1
        arguments.expect_room(count, "codepoint")
        codes[count], first = decode(text, first, is_lax)
        if not first then fail("invalid UTF-8 code") end
    end
    return pass(unpack(codes, 1, count))
end

function utf8.len(text, first, last, is_lax)
    text = as_string(text, 1, "len")
    first, last = place(text, first, 2, "len", 1), place(text, last, 3, "len", -1)
    if first < 1 or first > #text + 1 then arguments.fail(2, "len", "initial position out of bounds") end
    if last > #text then arguments.fail(3, "len", "final position out of bounds") end
    local count = 0
    while first <= last do
        check_loop()
        local _, following = decode(text, first, is_lax)
        if not following then return nil, first end
        first, count = following, count + 1
    end
    return count
end

function utf8.offset(text, count, at)
    text, count = as_string(text, 1, "offset"), index(count, 2, "offset")
    at = place(text, at, 3, "offset", count >= 0 and 1 or #text + 1)
    if at < 1 or at > #text + 1 then arguments.fail(3, "offset", "position out of bounds") end
    if count ~= 0 and is_continuation(text, at) then fail("initial position is a continuation byte") end
    local step, edge = count > 0 and 1 or -1, count > 0 and #text + 1 or 1
    for _ = count > 0 and 2 or 1, math.abs(count) do
        if at == edge then return nil end
        repeat
            at = at + step
        until at == edge or not is_continuation(text, at)
    end
    while count == 0 and at > 1 and is_continuation(text, at) do
        at = at - 1
    end
    return at
end

local function new_iterator(is_lax)
    return function(text, previous)
        text = as_string(text, 1, "for iterator")
        local at = index(previous, 2, "for iterator") + 1
        while at >= 1 and is_continuation(text, at) do
            at = at + 1
        end
        if at < 1 or at > #text then return end
        return at, decode(text, at, is_lax) or (fail("invalid UTF-8 code"))
    end
end
local next_code, next_lax_code = new_iterator(false), new_iterator(true)

function utf8.codes(text, is_lax)
    return is_lax and next_lax_code or next_code, as_string(text, 1, "codes"), 0
end

return utf8
