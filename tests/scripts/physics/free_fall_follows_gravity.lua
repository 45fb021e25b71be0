-- frames: 61
local check = require("check")
local lab = require("lab")

return lab.test(function(self)
    local light = self:create("RigidBody", { velocity = vec3(3, 0, 0) })
    local heavy = self:create("RigidBody", { position = vec3(0, 5, 0), mass = 1000 })
    toast.waitFrames(60)
    check.near(light.velocity, vec3(3, 0, -9.81))
    -- Each step moves by the velocity at its end.
    local drop = 9.81 / 2 * (1 + 1 / 60)
    check.near(light.position, vec3(3, 0, -drop))
    check.near(heavy.position, vec3(0, 5, -drop))
end) -- expect: done
