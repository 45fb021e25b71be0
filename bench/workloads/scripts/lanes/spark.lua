-- Rises for five frames, and goes.
local M = {}

M.frames_left = 5

function M:tick()
    self.position = self.position + vec3(0, 0, 1)
    self.frames_left = self.frames_left - 1
    if self.frames_left == 0 then self:remove() end
end

return M
