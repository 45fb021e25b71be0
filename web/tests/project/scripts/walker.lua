---@class Walker : Node3D
local M = {}

M.steps = 0
M.is_walking = true
M.has_pet = false

function M:tick()
    if self.is_walking then self.steps = self.steps + 1 end
    if self.has_pet and not self._pet then self._pet = self:create("Node", { name = "pet" }) end
    if self._pet and not self.has_pet then
        self._pet:remove()
        self._pet = nil
    end
end

return M
