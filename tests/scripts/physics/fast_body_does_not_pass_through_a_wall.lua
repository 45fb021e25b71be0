-- frames: 11
local lab = require("lab")

return lab.test(function(self)
    self:create("StaticBody", { shape = "box", size = vec3(0.1, 20, 20), position = vec3(20, 0, 0) })
    local bullet = self:create("RigidBody", { radius = 0.05, velocity = vec3(900, 0, 0) })
    toast.waitFrames(1)
    lab.near(bullet.position.x, 15, 0.01)
    toast.waitFrames(9)
    assert(bullet.position.x < 20)
end) -- expect: done
