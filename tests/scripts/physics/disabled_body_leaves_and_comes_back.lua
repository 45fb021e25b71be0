-- frames: 130
local lab = require("lab")

return lab.test(function(self)
    local room = self:create("Node3D")
    lab.floor(room)
    local crate = lab.crate(self, vec3(0, 0, 0.5))
    local ball = room:create("RigidBody", { position = vec3(0, 9, 20), velocity = vec3(1, 0, 0) })
    lab.report(self, crate) -- expect: crate contactBegan floor
    toast.waitFrames(50)
    assert(crate.sleeping)
    room:enabled(false) -- expect: crate contactEnded floor
    assert(lab.below(5, 5)) -- Until the next step.
    local place, speed = ball.position, ball.velocity
    ball:addForce(vec3(1000, 0, 0))
    toast.waitFrames(60)
    assert(lab.below(5, 5) == nil and crate.position.z < -4 and ball.position == place)
    room:enabled(true)
    toast.waitFrames(1)
    assert(lab.below(5, 5))
    lab.near(ball.velocity, speed, 0.2)
end) -- expect: done
