local M = {}

function M:tick()
    local velocity = self.velocity
    self:addForce(vec3(-velocity.y, velocity.x, 0))
end

return M
