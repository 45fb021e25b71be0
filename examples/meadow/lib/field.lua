-- The ground that everything lives on: a square around the origin.
local field = {}

---Metres from the middle to each edge.
local REACH = 60

---@return vec3 direction level, and of length 1
function field.random_direction()
    local angle = math.random() * 2 * math.pi
    return vec3(math.cos(angle), math.sin(angle), 0)
end

---@return vec3
function field.random_point()
    return vec3(math.random() * 2 - 1, math.random() * 2 - 1, 0) * REACH
end

---Whatever leaves by one edge comes back by the opposite one.
---@param point vec3
---@return vec3
function field.wrap(point)
    return vec3((point.x + REACH) % (2 * REACH) - REACH, (point.y + REACH) % (2 * REACH) - REACH, 0)
end

return field
