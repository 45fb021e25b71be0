-- `math.random`, on the running node's own stream. It is SplitMix64, in Lua because a call of C would make the
-- vectors that are alive across it real allocations.
local ffi = require("ffi")
local arguments = require("arguments")
local fail = require("faults").fail
local state = require("native").state

local select, tonumber, floor, integer = select, tonumber, math.floor, arguments.integer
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

---@param ... integer the highest result, or the lowest and the highest
---@return number
function random.random(...)
    local count, low, high = select("#", ...), ...
    if count == 0 then return (fraction()) end
    if count > 2 then fail("wrong number of arguments to 'random'") end
    low = integer(low, 1, "random")
    if count == 1 and low == 0 then return fraction() * 2 ^ 53 end
    if count == 1 then
        low, high = 1, low
    else
        high = integer(high, 2, "random")
    end
    if low > high then arguments.fail(count, "random", "interval is empty") end
    return low + floor(fraction() * (high - low + 1))
end

---Without a seed Lua would choose one by chance, so the stream is left as it is.
---@param seed number?
---@param more number?
---@return number?, number?
function random.randomseed(seed, more)
    if seed == nil then return end
    seed, more = arguments.number(seed, 1, "randomseed"), integer(more, 2, "randomseed", 0)
    stream().random = ffi.cast("int64_t", seed) + ffi.cast("int64_t", seed % 1 * 2 ^ 53) + FIRST * more
    return seed, more
end

return random
