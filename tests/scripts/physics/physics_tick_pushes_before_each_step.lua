-- type: RigidBody
-- frames: 60
local check = require("check")

local M = {}

function M:physicsTick()
    self:addForce(vec3(0.01, 0, 9.81) * self.mass)
end

function M:postPhysics()
    check.near(self.position.z, 0)
    -- It is slow enough to fall asleep, but for being pushed.
    check.near(self.velocity.x * 6000, Time.frame() + 1)
    if Time.frame() == 59 then print("hovered") end -- expect: hovered
end

return M
