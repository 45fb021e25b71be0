-- type: Probe
local M = {}

function M:tick()
    local function pick()
        return self
    end
    pick().position.x = 2
    self:find("subject").scale.y = 3
    self.rotation.w = -1
    self["position"]["y"] = 4
    assert(self.position == vec3(2, 4, 0) and self.scale.y == 3 and self.rotation.w == -1)
    print("done") -- expect: done
end

return M
