local check = require("check")
local M = {}

function M:init()
    self.position, self.scale = vec3(1, 0, 0), vec3(2, 2, 2)
    self.rotation = quat.angleAxis(90, vec3(0, 0, 1))
    local child = self:create("Node"):create("Node3D", { position = vec3(1, 0, 0) })
    check.near(child.world_position, vec3(1, 2, 0))
    check.near(child.world_scale, vec3(2, 2, 2))
    check.near(child:forward(), vec3(-1, 0, 0))
    child.world_position = vec3(1, 4, 0)
    check.near(child.position, vec3(2, 0, 0))
    child.world_position.z = 2
    check.near(child.position, vec3(2, 0, 1))
    child:lookAt(vec3(9, 4, 2))
    check.near(child:forward(), vec3(1, 0, 0))
    print("done") -- expect: done
end

return M
