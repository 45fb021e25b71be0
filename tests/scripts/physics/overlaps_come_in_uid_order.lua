-- frames: 3
local lab = require("lab")

return lab.test(function(self)
    self:create("StaticBody"):remove() -- Its place in the simulator goes to a later one.
    self:create("StaticBody", { name = "a", position = vec3(3, 0, 0) })
    self:create("Area", { name = "area" })
    toast.waitFrames(1)
    local b = self:create("RigidBody", { name = "b", position = vec3(-3, 0, 0), sleeping = true })
    self:create("StaticBody", { name = "c", position = vec3(2.9, 2.9, 0), layer = 2 })
    toast.waitFrames(1)
    local centre = vec3(0, 0, 0)
    assert(lab.names(Physics.overlapSphere(centre, 3)) == "a b")
    assert(lab.names(Physics.overlapSphere(centre, 2.4)) == "")
    assert(lab.names(Physics.overlapBox(centre, vec3(6, 6, 1))) == "a b c")
    assert(lab.names(Physics.overlapBox(centre, vec3(6, 6, 1), { ignore = b })) == "a c")
    assert(lab.names(Physics.overlapSphere(centre, 9, { mask = 2 })) == "c")
end) -- expect: done
