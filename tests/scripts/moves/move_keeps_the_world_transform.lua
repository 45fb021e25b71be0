local check = require("check")
local M = {}

function M:tick()
    self._home = self:parent():create(
        "Node3D",
        { position = vec3(10, 0, 0), scale = vec3(2, 2, 2), rotation = quat.angleAxis(90, vec3(0, 0, 1)) }
    )
    self.position = vec3(1, 2, 3)
    self:setParent(self._home)
    assert(self:parent() ~= self._home)
end

function M:lateTick()
    assert(self:parent() == self._home and self._home:find("subject") == self)
    check.near(self.world_position, vec3(1, 2, 3))
    check.near(self.world_scale, vec3(1, 1, 1))
    check.near(self:forward(), vec3(0, 1, 0))
    print("done") -- expect: done
end

return M
