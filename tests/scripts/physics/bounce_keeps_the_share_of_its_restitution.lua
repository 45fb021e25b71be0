-- frames: 100
local lab = require("lab")

return lab.test(function(self)
    lab.floor(self)
    local ball = self:create("RigidBody", { position = vec3(0, 0, 2.5), restitution = 0.5 })
    local before
    repeat
        before = ball.velocity.z
        toast.waitFrames(1)
    until ball.velocity.z > 0
    lab.near(before, -math.sqrt(2 * 9.81 * 2), 0.2)
    lab.near(ball.velocity.z, -before / 2, 0.1)
    repeat
        toast.waitFrames(1)
    until ball.velocity.z < 0
    lab.near(ball.position.z - 0.5, 2 / 4, 0.1)
end) -- expect: done
