local M = {}

function M:init()
    self:addDependsOn(self:parent())
end

function M:tick()
    assert(self.world_position.x == Time.frame() + 1)
end

return M
