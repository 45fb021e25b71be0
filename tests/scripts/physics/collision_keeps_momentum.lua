-- frames: 61
local lab = require("lab")

return lab.test(function(self)
    local function collide(y, restitution)
        local light = self:create("RigidBody", { position = vec3(-2, y, 0), velocity = vec3(4, 0, 0), friction = 0 })
        local heavy = self:create("RigidBody", { position = vec3(0, y, 0), mass = 3, restitution = restitution })
        return light, heavy
    end
    local sticky, pushed = collide(0, 0)
    local springy, struck = collide(10, 1)
    toast.waitFrames(60)
    lab.near(sticky.velocity.x, 1, 0.01)
    lab.near(pushed.velocity.x, 1, 0.01)
    lab.near(springy.velocity.x, -2, 0.01)
    lab.near(struck.velocity.x, 2, 0.01)
end) -- expect: done
