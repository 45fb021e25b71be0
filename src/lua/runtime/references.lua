-- A lane has one reference for each node that it has met, so references compare equal and work as table keys. They
-- are told when their node goes, which spares every access a check of its generation.
local ffi = require("ffi")
local host = require("host") --[[@as Host]]
local native = require("native")
local values = require("values")

local cast, rawget, type = ffi.cast, rawget, type
local port, type_of, address_of = native.port, native.calls.type_of, native.calls.address_of
local exists = native.calls.exists
local KIND, ADDRESS = values.KIND, values.ADDRESS
---0 once the node is gone, when ADDRESS holds the slot that it had.
local SLOT, GENERATION = values.secret_key("slot"), values.secret_key("generation")
---A node begins with its slot and generation.
local NodeId = ffi.typeof("int32_t *")

local references = { SLOT = SLOT, GENERATION = GENERATION }

---Gives the constructor of references to a type's nodes; `slot` is such a node, or 0. Set by accessors.lua.
---@type fun(type: integer, slot: integer): function
references.constructor_for = nil

local live = {}
local gone = setmetatable({}, { __mode = "v" })
---The path that each node had when it went.
references.last_paths = setmetatable({}, { __mode = "k" })

---@return ffi.ctype*
function references.new_ctype()
    return (ffi.typeof("struct { double $; int32_t $, $; }", ADDRESS, SLOT, GENERATION))
end

local function create(slot)
    local address = address_of(port, slot)
    -- A file that is only being tried must not touch the world, and would not be told when the node goes.
    if host.is_probe then return (references.to_gone(slot, cast(NodeId, address)[1])) end
    local reference = references.constructor_for(type_of(port, slot), slot)(address, slot, cast(NodeId, address)[1])
    live[slot] = reference
    native.calls.note_reference(port, slot)
    return reference
end

---@param slot integer of a live node
local function to(slot)
    return live[slot] or (create(slot))
end
references.to = to

local function gone_key(slot, generation)
    return slot + generation % 2 ^ 25 * 2 ^ 28
end

---@param slot integer
---@param generation integer
function references.to_gone(slot, generation)
    local key = gone_key(slot, generation)
    local reference = gone[key] or references.constructor_for(0, 0)(slot, 0, generation)
    gone[key] = reference
    return reference
end

---@param address number
---@return integer
local function slot_at(address)
    return cast(NodeId, address)[0]
end
references.slot_at = slot_at

---The reference that a reference or a script's `self` stands for; nil for anything else.
---@param value any
---@return any
function references.of(value)
    if type(value) == "cdata" then return value[KIND] == "node" and value or nil end
    local address = type(value) == "table" and rawget(value, ADDRESS)
    if type(address) == "number" then return (to(slot_at(address))) end
    return address or nil
end

---Loads a NodeId.
---@param address any
---@param at integer in 4-byte steps
---@return any
function references.load(address, at)
    local slot, generation = cast(NodeId, address)[at], cast(NodeId, address)[at + 1]
    if slot == 0 then return nil end
    return exists(port, slot, generation) and to(slot) or (references.to_gone(slot, generation))
end

---@param address any
---@param at integer
---@param node any a reference, `self` or nil
function references.store(address, at, node)
    local id, reference = cast(NodeId, address), references.of(node)
    id[at] = reference and (reference[SLOT] == 0 and reference[ADDRESS] or reference[SLOT]) or 0
    id[at + 1] = reference and reference[GENERATION] or 0
end

---A number that is the same in every run, and stays the same when the node goes.
---@param reference any
---@return number
function references.order_of(reference)
    return (gone_key(reference[SLOT] == 0 and reference[ADDRESS] or reference[SLOT], reference[GENERATION]))
end

---@param slot integer
---@return boolean
function references.has(slot)
    return live[slot] ~= nil
end

---@param slot integer
---@param path string
function references.invalidate(slot, path)
    local reference = live[slot]
    live[slot], references.last_paths[reference] = nil, path
    gone[gone_key(slot, reference[GENERATION])] = reference
    reference[ADDRESS], reference[SLOT] = slot, 0
end

return references
