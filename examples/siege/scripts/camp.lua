-- Rolls powder kegs at the wall.
---@class Camp : Node3D
local M = {}

M.keg = Prefab

function M:begin()
    self:every(0.7, function()
        self:create(self.keg, { position = vec3(math.random() * 16 - 8, 0, 0.5) })
    end)
end

return M
