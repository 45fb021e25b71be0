-- `string.pack`, `unpack` and `packsize`, with the sizes of a 64-bit, little-endian machine.
local ffi = require("ffi")
local arguments = require("arguments")
local check_loop = require("watchdog").check_loop
local fail = require("faults").fail
local numerals = require("numerals")

local byte, as_string = string.byte, arguments.string

local packing = {}

---By letter: the kind of item and its size. A letter with `counted` may be followed by another size.
---@type table<string, { [1]: string, [2]: integer, counted: boolean? }>
local OPTIONS = {
    b = { "signed", 1 },
    B = { "unsigned", 1 },
    h = { "signed", 2 },
    H = { "unsigned", 2 },
    i = { "signed", 4, counted = true },
    I = { "unsigned", 4, counted = true },
    l = { "signed", 8 },
    L = { "unsigned", 8 },
    j = { "signed", 8 },
    J = { "unsigned", 8 },
    T = { "unsigned", 8 },
    f = { "float", 4 },
    d = { "float", 8 },
    n = { "float", 8 },
    s = { "string", 8, counted = true },
    c = { "characters" },
    z = { "terminated", 0 },
    x = { "padding", 1 },
    X = { "alignment", 0 },
    ["!"] = { "setting", 8, counted = true },
    ["<"] = { "setting", 0 },
    [">"] = { "setting", 0 },
    ["="] = { "setting", 0 },
    [" "] = { "setting", 0 },
}
local LARGEST_SIZE = 0x7fffffff

---@class PackReader goes through a format
---@field name string of the library function
---@field format string
---@field at integer
---@field is_big_endian boolean
---@field most_alignment integer

---@return PackReader
local function new_reader(format, name)
    format = as_string(format, 1, name):match("^%Z*")
    return { name = name, format = format, at = 1, is_big_endian = false, most_alignment = 1 }
end

---@return string kind, number size
local function read_option(reader)
    local letter = reader.format:sub(reader.at, reader.at)
    local option = OPTIONS[letter]
    if not option then fail("invalid format option '%s'", letter) end
    local digits = (option.counted or letter == "c") and reader.format:match("^%d*", reader.at + 1) or ""
    local size = tonumber(digits) or option[2]
    if not size then fail("missing size for format option 'c'") end
    if option.counted and (size < 1 or size > 16) then fail("integral size (%s) out of limits [1,16]", digits) end
    if size > LARGEST_SIZE then arguments.fail(1, reader.name, "format result too large") end
    reader.at = reader.at + 1 + #digits
    if letter == "!" then reader.most_alignment = size end
    if letter == "<" or letter == ">" or letter == "=" then reader.is_big_endian = letter == ">" end
    return option[1], option[1] == "setting" and 0 or size
end

---The next item's kind and size, and the padding that aligns it at an offset. Nil at the format's end.
---@return string? kind, number size, number padding
local function read_item(reader, offset)
    if reader.at > #reader.format then return nil, 0, 0 end
    check_loop()
    local kind, size = read_option(reader)
    local alignment = kind == "characters" and 1 or size
    if kind == "alignment" then
        local model
        if reader.at <= #reader.format then
            model, alignment = read_option(reader)
        end
        if model == "characters" or alignment == 0 then
            arguments.fail(1, reader.name, "invalid next option for option 'X'")
        end
    end
    alignment = math.max(math.min(alignment, reader.most_alignment), 1)
    if bit.band(alignment, alignment - 1) ~= 0 then
        arguments.fail(1, reader.name, "format asks for alignment not power of 2")
    end
    return kind, size, -offset % alignment
end

---Turns little-endian bytes into the format's order, or back.
local function ordered(reader, bytes)
    return reader.is_big_endian and bytes:reverse() or bytes
end

---@type any, any, any
local cell, int64, wide = ffi.new("union { float single; double number; int64_t integer; }"), ffi.typeof("int64_t"), bit

local function write_integer(value, size, is_signed)
    cell.integer = value
    local extension = is_signed and value < 0 and "\xFF" or "\0"
    return ffi.string(cell, math.min(size, 8)) .. extension:rep(size - 8)
end

local function read_integer(bytes, is_signed)
    local size = #bytes
    cell.integer = is_signed and byte(bytes, size) >= 0x80 and -1 or 0
    ffi.copy(cell, bytes, math.min(size, 8))
    if size > 8 and write_integer(cell.integer, size, is_signed) ~= bytes then
        fail("%d-byte integer does not fit into Lua Integer", size)
    end
    return (numerals.of_bits(cell.integer, "'unpack'"))
end

---LuaJIT keeps its other values in the spare bits of NaN, and would take a NaN of a script's making for one of them.
local function read_float(bytes)
    local is_single = #bytes == 4
    cell.integer = 0
    ffi.copy(cell, bytes, #bytes)
    local magnitude = wide.band(cell.integer, is_single and 0x7fffffff or wide.rshift(int64(-1), 1))
    if magnitude > (is_single and 0x7f800000 or wide.lshift(int64(0x7ff), 52)) then return 0 / 0 end
    return is_single and cell.single or cell.number
end

---By kind: the bytes for an argument.
---@type table<string, fun(reader: PackReader, value: any, position: integer, size: number): string>
local writers = {}

function writers.signed(reader, value, position, size)
    value = arguments.integer(value, position, "pack")
    local limit = 2 ^ (8 * size - 1)
    if value < -limit or value >= limit then arguments.fail(position, "pack", "integer overflow") end
    return (ordered(reader, write_integer(value, size, true)))
end

function writers.unsigned(reader, value, position, size)
    value = arguments.integer(value, position, "pack")
    if size < 8 and (value < 0 or value >= 256 ^ size) then arguments.fail(position, "pack", "unsigned overflow") end
    return (ordered(reader, write_integer(value, size, false)))
end

function writers.float(reader, value, position, size)
    cell[size == 4 and "single" or "number"] = arguments.number(value, position, "pack")
    return (ordered(reader, ffi.string(cell, size)))
end

function writers.characters(_, value, position, size)
    value = as_string(value, position, "pack")
    if #value > size then arguments.fail(position, "pack", "string longer than given size") end
    return value .. ("\0"):rep(size - #value)
end

function writers.string(reader, value, position, size)
    value = as_string(value, position, "pack")
    if #value >= 256 ^ size then arguments.fail(position, "pack", "string length does not fit in given size") end
    return ordered(reader, write_integer(#value, size, false)) .. value
end

function writers.terminated(_, value, position)
    value = as_string(value, position, "pack")
    if value:find("\0", 1, true) then arguments.fail(position, "pack", "string contains zeros") end
    return value .. "\0"
end

function packing.pack(format, ...)
    local reader, given, used, parts, length = new_reader(format, "pack"), { ... }, 0, {}, 0
    while true do
        local kind, size, padding = read_item(reader, length)
        if not kind then return (table.concat(parts)) end
        local part = ("\0"):rep(kind == "padding" and 1 or padding)
        if writers[kind] then
            used = used + 1
            part = part .. writers[kind](reader, given[used], used + 1, size)
        end
        parts[#parts + 1], length = part, length + #part
    end
end

function packing.packsize(format)
    local reader, length = new_reader(format, "packsize"), 0
    while true do
        local kind, size, padding = read_item(reader, length)
        if not kind then return length end
        if kind == "string" or kind == "terminated" then arguments.fail(1, "packsize", "variable-length format") end
        length = length + padding + size
        if length > LARGEST_SIZE then arguments.fail(1, "packsize", "format result too large") end
    end
end

local function take(data, offset, size)
    if size < 0 or offset + size > #data then arguments.fail(2, "unpack", "data string too short") end
    return data:sub(offset + 1, offset + size), offset + size
end

---The value of an item at an offset, or nil if it has none, and the offset after it.
local function read_value(reader, kind, size, data, offset)
    local bytes, after = take(data, offset, size)
    if kind == "signed" or kind == "unsigned" then
        return read_integer(ordered(reader, bytes), kind == "signed"), after
    elseif kind == "float" then
        return read_float(ordered(reader, bytes)), after
    elseif kind == "string" then
        return take(data, after, read_integer(ordered(reader, bytes), false))
    elseif kind == "terminated" then
        local zero = data:find("\0", offset + 1, true)
        if not zero then arguments.fail(2, "unpack", "unfinished string for format 'z'") end
        return data:sub(offset + 1, zero - 1), zero
    end
    return kind == "characters" and bytes or nil, after
end

local function pass(...)
    return ...
end

function packing.unpack(format, data, first, ...)
    local reader, results = new_reader(format, "unpack"), {}
    data, first = as_string(data, 2, "unpack"), arguments.index(first, 3, "unpack", 1)
    local offset = math.max(first < 0 and #data + first or first - 1, 0)
    if offset > #data then arguments.fail(3, "unpack", "initial position out of string") end
    while true do
        local kind, size, padding = read_item(reader, offset)
        if not kind then break end
        results[#results + 1], offset = read_value(reader, kind, size, data, offset + padding)
        arguments.expect_room(#results + 1, "unpack")
    end
    results[#results + 1] = offset + 1
    return pass(unpack(results))
end

return packing
