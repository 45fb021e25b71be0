-- Lays the bricks. They start asleep, and cost nothing until a stone wakes them.
---@class Wall : Node3D
local M = {}

M.brick = Prefab
---@range 2 30
M.length = 12
---@range 1 12
M.height = 6

function M:init()
    for course = 0, self.height - 1 do
        local count = self.length - course % 2
        for place = 1, count do
            self:create(self.brick, { position = vec3(2.02 * (place - (count + 1) / 2), 0, course + 0.5) })
        end
    end
end

return M
