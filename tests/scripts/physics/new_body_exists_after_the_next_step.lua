-- frames: 2
local lab = require("lab")

return lab.test(function(self)
    local ball = self:create("RigidBody")
    ball.velocity = vec3(6, 0, 0)
    ball:addImpulse(vec3(0, 12, 0))
    assert(lab.below(0, 0) == nil)
    toast.waitFrames(1)
    assert(lab.below(0, 0).node == ball)
    lab.near(ball.position, vec3(0.1, 0.2, 0), 0.01)
end) -- expect: done
