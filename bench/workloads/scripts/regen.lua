-- Script variables and a branch.
local M = {}

M.health = 40.0
M.max_health = 100.0
M.rate = 7.5

function M:init()
    self.health = tonumber(self:name():match("%d+$")) % 90 + 0.5
end

function M:tick()
    self.health = math.min(self.health + self.rate * Time.delta(), self.max_health)
    if self.health >= self.max_health then self.health = 1.0 end
end

return M
