-- frames: 3
local check = require("check")
local lab = require("lab")

return lab.test(function(self)
    local bodies = {}
    for index = 1, 5 do
        bodies[index] = self:create("RigidBody", { position = vec3(0, 10 * index, 0) })
    end
    toast.waitFrames(1)
    local push = vec3(3, 0, 0)
    bodies[1]:addImpulse(push)
    bodies[1].velocity = vec3(1, 0, 0)
    bodies[2].velocity = vec3(1, 0, 0)
    bodies[2]:addImpulse(push)
    bodies[3]:addForce(push * 60)
    bodies[3].position = vec3(7, 30, 0)
    bodies[3]:sleep()
    bodies[4]:sleep()
    bodies[4]:addForce(push * 60)
    bodies[5]:addForce(push * 60)
    bodies[5]:sleep()
    bodies[5]:wake()
    toast.waitFrames(1)
    for index, speed in ipairs({ 1, 4, 0, 3, 0 }) do
        check.near(bodies[index].velocity.x, speed)
        assert(bodies[index].sleeping == (index == 3))
    end
    assert(bodies[3].position == vec3(7, 30, 0) and lab.below(7, 30).node == bodies[3])
end) -- expect: done
