-- Local helper functions, and state at file level.
local M = {}

M.travel_seconds = 1.73
M.trips = 0

local from, to
local elapsed = 0.0

local function clamp(value, low, high)
    return math.max(low, math.min(high, value))
end

local function smoothstep(t)
    t = clamp(t, 0, 1)
    return t * t * (3 - 2 * t)
end

local function turn_around()
    from, to = to, from
    elapsed = 0.0
end

function M:init()
    local i = tonumber(self:name():match("%d+$"))
    from = vec3(i % 43, i % 47, 0)
    to = from + vec3(0, i % 3, 4.5)
    elapsed = i % 29 * 0.0517
end

function M:tick()
    elapsed = elapsed + Time.delta()
    self.position = from:lerp(to, smoothstep(elapsed / self.travel_seconds))
    if elapsed >= self.travel_seconds then
        turn_around()
        self.trips = self.trips + 1
    end
end

return M
