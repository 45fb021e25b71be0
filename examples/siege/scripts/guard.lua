-- Shoots the first keg that it has a clear line to, which takes a gap in the wall.
---@class Guard : StaticBody
local M = {}

---Metres.
---@range 1 100
M.range = 35.0

function M:begin()
    self:every(0.8, self.aim)
end

function M:aim()
    local eye = self.world_position + vec3(0, 0, 0.7)
    for _, keg in ipairs(toast.within("keg", eye, self.range)) do
        local hit = Physics.raycast(eye, keg:snapshot().world_position - eye, self.range, { ignore = self })
        if hit and hit.node == keg then
            keg:post("explode")
            return
        end
    end
end

return M
