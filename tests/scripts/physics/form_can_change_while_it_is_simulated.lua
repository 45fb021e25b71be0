-- frames: 300
local lab = require("lab")

return lab.test(function(self)
    local floor = lab.floor(self)
    local body = self:create("RigidBody", { name = "ball", position = vec3(0, 0, 0.5) })
    lab.report(self, body) -- expect: ball contactBegan floor
    toast.waitFrames(50)
    body.mass, floor.friction = 4, 1 -- The contact goes on.
    toast.waitFrames(50)
    body.shape, body.size = "box", vec3(1, 1, 1.2)
    toast.waitFrames(60)
    lab.near(body.position.z, 0.6, 0.03)
    body:addForce(vec3(0, 0, 4 * (600 + 9.81))) -- expect: ball contactEnded floor
    toast.waitFrames(1)
    lab.near(body.velocity.z, 10, 0.01)
    toast.waitFrames(10)
    body.kinematic = true
    local held = body.position
    toast.waitFrames(10)
    assert(body.position == held)
    body.kinematic, floor.mask = false, 2
    toast.waitFrames(90)
    assert(body.position.z < -5)
end) -- expect: done
