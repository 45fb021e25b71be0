-- Numbers to text and back, as Lua 5.4 does it. A whole number up to 2^53 stands for one of its integers.
local ffi = require("ffi")
local fail = require("faults").fail

ffi.cdef("int snprintf(char *text, size_t size, const char *format, ...);")

local type, tonumber, tostring, abs, floor = type, tonumber, tostring, math.abs, math.floor
local byte, find, match, format = string.byte, string.find, string.match, string.format
---@type any, any
local int64, C = ffi.typeof("int64_t"), ffi.C

local LARGEST, ZERO = 2 ^ 53, byte("0")
local numerals = { LARGEST = LARGEST }

---@param number number
---@return boolean
function numerals.is_integer(number)
    return floor(number) == number and abs(number) <= LARGEST
end

---@param subject string what would have made or used the integer
function numerals.refuse(subject)
    fail("%s: integers past 2^53 are not supported, since numbers here cannot hold them exactly", subject)
end

---@param bits any an `int64_t`
---@param subject string
---@return integer
function numerals.of_bits(bits, subject)
    if bits > LARGEST or bits < -LARGEST then numerals.refuse(subject) end
    return (tonumber(bits)) --[[@as integer]]
end

---Enough for 1e308 with 99 decimals.
local ROOM = 512
local buffer = ffi.new("char[?]", ROOM)

---C rounds a tie to the even digit, where LuaJIT's own formatting rounds it up.
---@param conversion string such as "%.2f"
---@param number number
---@return string
function numerals.print_with_c(conversion, number)
    if number ~= number then return (format(conversion, number)) end
    local text = ffi.string(buffer, C.snprintf(buffer, ROOM, conversion, number))
    return find(text, ",", 1, true) and string.gsub(text, ",", ".") or text -- The host may have set a locale.
end

---Whether LuaJIT turns the number into the right text by itself.
---@param number number
---@return boolean
local function is_plain(number)
    if floor(number) == number then return abs(number) < 1e14 and (number ~= 0 or 1 / number > 0) end
    -- A tie has exactly 15 digits, which takes a fraction that is short in binary, but not too short.
    return number * 2 ^ 22 % 1 ~= 0 or abs(number) < 1e6 and number * 2 ^ 8 % 1 == 0
end
numerals.is_plain = is_plain

---@param number number
---@return string
function numerals.write(number)
    if is_plain(number) then return (tostring(number)) end
    if numerals.is_integer(number) then return (format("%d", number)) end
    return (numerals.print_with_c("%.14g", number))
end

---Digits in a base, which wrap around as they do in 5.4. Nil if the text is anything else.
---@param text string
---@param base integer
---@return integer?
local function read_digits(text, base)
    local sign, digits = match(text, "^%s*([-+]?)(%w+)%s*$")
    if not digits then return nil end
    local bits = int64(0)
    for index = 1, #digits do
        local digit = tonumber(digits:sub(index, index), 36)
        if digit >= base then return nil end
        bits = bits * base + digit
    end
    return (numerals.of_bits(sign == "-" and -bits or bits, format("reading %q", text)))
end
numerals.read_digits = read_digits

---LuaJIT also reads binary numerals, "inf" and "nan", and takes every numeral for a float.
local function read_closely(text, number)
    if find(text, "[nN]") or find(text, "^%s*[-+]?0[bB]") then return nil end
    local sign, hexadecimal = match(text, "^%s*([-+]?)0[xX](%x+)%s*$")
    if hexadecimal then return (read_digits(sign .. hexadecimal, 16)) end
    return abs(number) <= 2 ^ 63 and read_digits(text, 10) or number
end

---@param text string
---@return number?
function numerals.read(text)
    -- LuaJIT gives up on an exponent of seven digits.
    local number = tonumber(text) or tonumber((string.gsub(text, "([eEpP][-+]?)0*[1-9]%d%d%d%d%d%d+", "%1999999")))
    if not number then return nil end
    local may_be_binary = byte(text) <= ZERO and (find(text, "b", 1, true) or find(text, "B", 1, true))
    return abs(number) < LARGEST and not may_be_binary and number + 0 or (read_closely(text, number))
end

---A number as it is, or the one that a string spells.
---@param value any
---@return number?
function numerals.coerce(value)
    if type(value) == "number" then return value end
    return type(value) == "string" and numerals.read(value) or nil
end

return numerals
