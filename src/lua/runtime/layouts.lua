-- Writes the code that moves plain values between Lua and C++'s memory, and compiles it.
local ffi = require("ffi")
local host = require("host") --[[@as Host]]
local references = require("references")
local vectors = require("vectors")

local layouts = {}

---By Storage: the C type, and when Lua may store a value in it.
local SCALARS = {
    { "bool", 'type(%s) == "boolean"' },
    { "int8_t", "fits(%s, -0x80, 0x7f)" },
    { "uint8_t", "fits(%s, 0, 0xff)" },
    { "int16_t", "fits(%s, -0x8000, 0x7fff)" },
    { "uint16_t", "fits(%s, 0, 0xffff)" },
    { "int32_t", "fits(%s, -0x80000000, 0x7fffffff)" },
    { "uint32_t", "fits(%s, 0, 0xffffffff)" },
    { "float", 'type(%s) == "number"' },
    { "double", 'type(%s) == "number"' },
}

---What all written code can name.
---@type table<string, any>
local scope = { type = type, cast = ffi.cast, istype = ffi.istype }
scope.load_node, scope.store_node, scope.reference_of = references.load, references.store, references.of

function scope.fits(value, least, most)
    return type(value) == "number" and value >= least and value <= most and value == math.floor(value)
end

for _, scalar in ipairs(SCALARS) do
    scope[scalar[1] .. "_pointer"] = ffi.typeof(scalar[1] .. " *")
end
for name, vector in pairs(vectors) do
    scope[name], scope["load_" .. name], scope["store_" .. name] = vector.ctype, vector.load, vector.store
end

-- In these, `value` and `address` are code, and `offset` is in bytes. What is no scalar is made of 4-byte parts.

---A condition under which the value may be stored.
---@param layout Layout
---@param value string
---@return string
function layouts.check(layout, value)
    if layout.kind == "node" then return ("(%s == nil or reference_of(%s))"):format(value, value) end
    local scalar = SCALARS[layout.storage]
    return scalar and scalar[2]:format(value) or ("istype(%s, %s)"):format(layout.kind, value)
end

---@param layout Layout
---@param address string
---@param offset integer
---@return string
function layouts.load(layout, address, offset)
    local scalar = SCALARS[layout.storage]
    if not scalar then return ("(load_%s(%s, %d))"):format(layout.kind, address, offset / 4) end
    return ("cast(%s_pointer, %s)[%d]"):format(scalar[1], address, offset / ffi.sizeof(scalar[1]))
end

---@param layout Layout
---@param address string
---@param offset integer
---@param value string
---@return string
function layouts.store(layout, address, offset, value)
    if SCALARS[layout.storage] then return ("%s = %s;"):format(layouts.load(layout, address, offset), value) end
    return ("store_%s(%s, %d, %s);"):format(layout.kind, address, offset / 4, value)
end

---Runs written code, which can name the keys of the tables given, and returns what it does.
---@param source string
---@param ... table<string, any>
---@return any ...
function layouts.run(source, ...)
    local names, named = {}, {}
    for _, part in ipairs({ scope, ... }) do
        for name, value in pairs(part) do
            names[#names + 1], named[#named + 1] = name, value
        end
    end
    return host.load("node", ("local %s = ...\n%s"):format(table.concat(names, ", "), source))(unpack(named))
end

for _, writer in pairs(layouts) do
    jit.off(writer)
end

return layouts
