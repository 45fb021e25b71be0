-- frames: 31
local check = require("check")
local lab = require("lab")

return lab.test(function(self)
    local ship = self:create("RigidBody", { velocity = vec3(20, 0, 0) })
    local mast = ship:create("StaticBody", { position = vec3(0, 5, 0) })
    local cargo = ship:create("RigidBody", { position = vec3(0, -5, 0) })
    local sleeper = ship:create("RigidBody", { position = vec3(0, -9, 0), sleeping = true })
    local radar = ship:create("Area", { name = "radar", position = vec3(0, 20, 0), radius = 3 })
    self:create("RigidBody", { name = "buoy", position = vec3(5, 20, 0), sleeping = true })
    lab.report(self, radar)
    -- expect: radar entered buoy
    -- expect: radar exited buoy
    toast.waitFrames(30)
    check.near(ship.position.x, 10)
    assert(lab.below(10, 5).node == mast)
    check.near(cargo.world_position, vec3(0, -5, ship.position.z))
    check.near(sleeper.world_position, vec3(0, -9, 0))
    assert(sleeper.sleeping)
end) -- expect: done
