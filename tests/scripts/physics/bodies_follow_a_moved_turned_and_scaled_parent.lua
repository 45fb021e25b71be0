-- frames: 70
local check = require("check")
local lab = require("lab")

return lab.test(function(self)
    local room = self:create("Node3D")
    local shelf = room:create("Node"):create("StaticBody", { shape = "box", position = vec3(4, 0, 0) })
    local crate = lab.crate(room, vec3(4, 0, 1))
    toast.waitFrames(50)
    assert(crate.sleeping)
    room.position = vec3(0, 10, 0)
    toast.waitFrames(1)
    assert(lab.below(4, 0) == nil and lab.below(4, 10).node == crate)
    room.rotation = quat.angleAxis(90, vec3(0, 0, 1))
    room.scale = vec3(2, 2, 2)
    toast.waitFrames(1)
    lab.near(lab.below(0, 18).point.z, 3, 0.05)
    check.near(lab.below(0, 18, { ignore = crate }).point.z, 1)
    lab.near(crate.position, vec3(4, 0, 1), 0.05)

    crate.velocity = vec3(0, 0, 30) -- In the world, while its position is relative to the room.
    toast.waitFrames(1)
    lab.near(crate.position.z, 1.25, 0.05)

    room.scale = vec3(0, 0, 0)
    toast.waitFrames(1)
    assert(#Physics.overlapSphere(vec3(0, 0, 0), 100) == 0)
    room.scale = vec3(1, 1, 1)
    toast.waitFrames(1)
    assert(lab.below(0, 14, { ignore = crate }).node == shelf)
end) -- expect: done
