-- With `runtime.lockstep`, tables are traversed in the order of their keys, which is the same in every run.
local fail = require("faults").fail
local references = require("references")
local values = require("values")
local wire = require("wire")

local type, next, rawget = type, next, rawget

local key_order = {}

local RANKS = { number = 1, string = 2, boolean = 3, node = 4, asset = 5 }
local OTHER = 6

---Tables, functions and vectors have no order of their own, so they get a number when they first become a key.
local numbers, last_number = setmetatable({}, { __mode = "k" }), 0

---The source pass puts this around each computed key that is assigned.
---@param key any
---@return any
function key_order.note(key)
    if not RANKS[type(key)] and key ~= nil and not numbers[key] then
        last_number = last_number + 1
        numbers[key] = last_number
    end
    return key
end

local function place_of(key)
    local kind = values.kind_of(key)
    if kind == "boolean" then return RANKS.boolean, key and 1 or 0 end
    if kind == "asset" then return RANKS.asset, key[wire.UID] end
    if kind == "node" and type(key) == "cdata" then return RANKS.node, (references.order_of(key)) end
    if RANKS[kind] and kind ~= "node" then return RANKS[kind], key end
    if not numbers[key] then fail("in lockstep, a %s that was copied in as a key has no place in the order", kind) end
    return OTHER, numbers[key]
end

local function precedes(left, right)
    local left_rank, left_place = place_of(left)
    local right_rank, right_place = place_of(right)
    if left_rank ~= right_rank then return left_rank < right_rank end
    return left_place < right_place
end

---Looks at every key, so `pairs` is the better way through a large table.
---@param source table
---@param after any
---@return any, any
function key_order.next(source, after)
    local least
    for key in next, source do
        if (after == nil or precedes(after, key)) and (least == nil or precedes(key, least)) then least = key end
    end
    if least == nil then return nil end
    return least, (rawget(source, least))
end

local sort = require("host").load("sort")(function(list)
    return #list
end)

---@param source table
---@return function
function key_order.iterator(source)
    local keys, at = {}, 0
    for key in next, source do
        keys[#keys + 1] = key
    end
    sort(keys, precedes)
    return function()
        while at < #keys do
            at = at + 1
            local value = rawget(source, keys[at])
            if value ~= nil then return keys[at], value end
        end
    end
end

return key_order
