-- The functions of `string` that LuaJIT has, once their arguments are checked and converted as in 5.4.
local arguments = require("arguments")
local fail = require("faults").fail

local select, max, min, as_string, index = select, math.max, math.min, arguments.string, arguments.index
local byte, char, lower, rep, reverse, sub, upper =
    string.byte, string.char, string.lower, string.rep, string.reverse, string.sub, string.upper

local text = {}

function text.len(subject)
    return #as_string(subject, 1, "len")
end
function text.lower(subject)
    return (lower(as_string(subject, 1, "lower")))
end
function text.upper(subject)
    return (upper(as_string(subject, 1, "upper")))
end
function text.reverse(subject)
    return (reverse(as_string(subject, 1, "reverse")))
end

function text.rep(subject, count, separator)
    subject, count = as_string(subject, 1, "rep"), arguments.integer(count, 2, "rep")
    separator = separator == nil and "" or as_string(separator, 3, "rep")
    local size = count * (#subject + #separator)
    if size <= 0 then return "" end
    if size >= 2 ^ 31 then fail("resulting string too large") end
    return separator == "" and rep(subject, count) or (rep(subject, count, separator))
end

---Code that LuaJIT has compiled for an end beyond the string takes a negative end for one too, so it gets neither.
local function slice(subject, first, last)
    return (sub(subject, first, last < 0 and max(#subject + last + 1, 0) or min(last, #subject)))
end

function text.sub(subject, first, last)
    return (slice(as_string(subject, 1, "sub"), index(first, 2, "sub"), index(last, 3, "sub", -1)))
end

local function pass(...)
    return ...
end

function text.byte(subject, first, last, ...)
    subject, first = as_string(subject, 1, "byte"), index(first, 2, "byte", 1)
    if last == nil and first >= 1 and first <= #subject then return (byte(subject, first)) end
    local part = slice(subject, first, index(last, 3, "byte", first))
    arguments.expect_room(#part, "byte")
    return pass(byte(part, 1, -1))
end

local function character(code, position)
    code = index(code, position, "char")
    if code < 0 or code > 255 then arguments.fail(position, "char", "value out of range") end
    return (char(code))
end

function text.char(...)
    local count = select("#", ...)
    if count == 1 then return (character(..., 1)) end
    local characters = { ... }
    for position = 1, count do
        characters[position] = character(characters[position], position)
    end
    return (table.concat(characters))
end

return text
