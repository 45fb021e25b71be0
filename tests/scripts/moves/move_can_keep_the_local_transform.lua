local check = require("check")
local M = {}

function M:tick()
    self.position = vec3(1, 2, 3)
    self:setParent(self:parent():create("Node3D", { position = vec3(10, 0, 0) }), false)
end

function M:lateTick()
    check.near(self.world_position, vec3(11, 2, 3))
    print("done") -- expect: done
end

return M
