-- frames: 130
local lab = require("lab")

return lab.test(function(self)
    lab.floor(self)
    local gate = self:create("Area", { name = "gate", shape = "box", size = vec3(4, 4, 4) })
    self:create("Area", { name = "other" })
    local crate = lab.crate(self, vec3(0, 0, 3))
    lab.report(self, gate) -- expect: gate entered crate
    toast.waitFrames(110)
    assert(crate.sleeping)
    lab.near(crate.position.z, 0.5, 0.05)
    assert(lab.below(1.5, 0).node:name() == "floor")

    gate.position = vec3(20, 0, 0) -- expect: gate exited crate
    toast.waitFrames(2)
    gate.size = vec3(50, 4, 4) -- expect: gate entered crate
    toast.waitFrames(2)
    assert(crate.sleeping)
    self:create("RigidBody", { name = "sleeper", position = vec3(9, 0, 1.5), sleeping = true })
    -- expect: gate entered sleeper
    toast.waitFrames(2)
    local lift = self:create("RigidBody", { name = "lift", position = vec3(30, 0, 1), kinematic = true })
    toast.waitFrames(5) -- expect: gate entered lift
    lift:remove() -- expect: gate exited lift
    toast.waitFrames(1)
end) -- expect: done
