-- `math.random`, on the running node's own stream. It is SplitMix64, in Lua because a call of C would make the
-- vectors that are alive across it real allocations.
local ffi = require("ffi")
local fail = require("faults").fail
local state = require("native").state

local type, tonumber, floor = type, tonumber, math.floor
---@type any, any, any
local bxor, rshift, uint64 = bit.bxor, bit.rshift, ffi.typeof("uint64_t")

local function constant(high, low)
    return uint64(high) * 2 ^ 32 + low
end
local STEP, FIRST, SECOND =
    constant(0x9e3779b9, 0x7f4a7c15), constant(0xbf58476d, 0x1ce4e5b9), constant(0x94d049bb, 0x133111eb)

local random = {}

local function stream()
    return state.instances[state.instances[state.running].first]
end

---From 0 to below 1.
local function fraction()
    local owner = stream()
    local bits = owner.random + STEP
    owner.random = bits
    bits = bxor(bits, rshift(bits, 30)) * FIRST
    bits = bxor(bits, rshift(bits, 27)) * SECOND
    return tonumber(ffi.cast("int64_t", rshift(bxor(bits, rshift(bits, 31)), 11))) * 2 ^ -53
end

local function whole(bound, position)
    if type(bound) ~= "number" then
        fail("bad argument #%d to 'random' (number expected, got %s)", position, type(bound))
    end
    if floor(bound) ~= bound then
        fail("bad argument #%d to 'random' (number has no integer representation)", position)
    end
    return bound
end

---@param low integer?
---@param high integer?
---@return number
function random.random(low, high)
    if low == nil then return (fraction()) end
    if high == nil then
        if low == 0 then return fraction() * 2 ^ 53 end
        low, high = 1, whole(low, 1)
    end
    if whole(low, 1) > whole(high, 2) then fail("bad argument to 'random' (interval is empty)") end
    return low + floor(fraction() * (high - low + 1))
end

---Without a seed Lua would choose one by chance, so the stream is left as it is.
---@param seed number?
function random.randomseed(seed)
    if seed ~= nil then stream().random = ffi.cast("int64_t", seed) + ffi.cast("int64_t", seed % 1 * 2 ^ 53) end
end

return random
