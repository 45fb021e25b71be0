-- Moves in a circle, and takes hits.
local M = {}

M.hits = 0

function M:tick()
    self.position = vec3(math.cos(Time.uptime()), math.sin(Time.uptime()), 0) * 10
end

function M:hit(damage)
    self.hits = self.hits + damage
end

return M
