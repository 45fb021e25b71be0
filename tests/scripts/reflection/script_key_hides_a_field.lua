-- type: Probe
local M = {}
M.health = 7 -- expect warning: health

function M:init()
    self.health = self.health + 1
    print(self.health, self:hurt(0)) -- expect: 8	100
end

return M
