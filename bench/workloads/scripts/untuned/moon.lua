-- Mostly mathematics: an inclined, elliptic orbit around another node.
local M = {}

M.radius = 12.0
M.eccentricity = 0.21
M.period = 7.9
M.anomaly = 0.0

local sin, cos, sqrt = math.sin, math.cos, math.sqrt
local TAU = 2 * math.pi

function M:init()
    local i = tonumber(self:name():match("%d+$"))
    self.radius = self.radius + i % 31
    self.anomaly = i % 360 / 360 * TAU
    self._tilt = quat.angleAxis(i % 50, vec3(1, 0, 0))
    self._planet = self:find("node://root/player")
end

function M:tick()
    self.anomaly = (self.anomaly + TAU * Time.delta() / self.period) % TAU

    -- One step of Newton's method on Kepler's equation is enough for the eye.
    local e, mean = self.eccentricity, self.anomaly
    local angle = mean + e * sin(mean) / (1 - e * cos(mean))
    local x = self.radius * (cos(angle) - e)
    local y = self.radius * sqrt(1 - e ^ 2) * sin(angle)
    self.position = self._planet.position + self._tilt * vec3(x, y, 0)
end

return M
