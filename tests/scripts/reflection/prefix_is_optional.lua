-- type: Probe
local M = {}

function M:init()
    self.m_health, self.m_position = 5, vec3(1, 2, 3)
    assert(self:hurt(1) == 4 and self.health == 4 and self.position == vec3(1, 2, 3))
    print("done") -- expect: done
end

return M
