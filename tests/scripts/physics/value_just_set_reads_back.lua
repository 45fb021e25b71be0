-- frames: 2
local lab = require("lab")

return lab.test(function(self)
    local body = self:create("RigidBody")
    toast.waitFrames(1)
    for field, value in pairs({
        position = vec3(1, 2, 3),
        velocity = vec3(4, 5, 6),
        angular_velocity = vec3(0, 0, 2),
        mass = 8,
        shape = "capsule",
        radius = 0.25,
        size = vec3(2, 3, 4),
        friction = 0.75,
        restitution = 0.125,
        layer = 0x80000000,
        mask = 6,
    }) do
        body[field] = value
        assert(body[field] == value, field)
    end
    body.velocity.z = 0
    body:addImpulse(vec3(8, 0, 0))
    assert(body.velocity == vec3(5, 5, 0))
    body.sleeping = true
    assert(body.sleeping and body.velocity == vec3(0, 0, 0))
    body.kinematic = true
    assert(body.kinematic)
    assert(lab.below(0, 0).node == body) -- The simulator has heard of none of it.
end) -- expect: done
