-- `math`, as in Lua 5.4. Numbers are doubles, and a whole one counts as an integer.
local random = require("random")

local floor, atan2 = math.floor, math.atan2

local numbers = { random = random.random, randomseed = random.randomseed, maxinteger = 2 ^ 53, mininteger = -2 ^ 53 }

for name in ("abs acos asin ceil cos deg exp floor fmod huge log max min modf pi rad sin sqrt tan"):gmatch("%a+") do
    numbers[name] = math[name]
end

function numbers.atan(y, x)
    return (atan2(y, x or 1))
end

function numbers.tointeger(value)
    return type(value) == "number" and floor(value) == value and value >= -2 ^ 63 and value < 2 ^ 63 and value or nil
end

function numbers.type(value)
    if type(value) ~= "number" then return nil end
    return numbers.tointeger(value) and "integer" or "float"
end

return numbers
