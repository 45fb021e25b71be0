-- frames: 70
local check = require("check")
local lab = require("lab")

return lab.test(function(self)
    lab.floor(self)
    local crate = lab.crate(self, vec3(0, 0, 0.5))
    local slider = lab.crate(self, vec3(0, 3, 0.5), "slider")
    slider.friction, slider.velocity = 0, vec3(1, 0, 0)
    lab.report(self, crate) -- expect: crate contactBegan floor
    lab.report(self, slider) -- expect: slider contactBegan floor
    toast.waitFrames(50)
    for index = 1, 1100 do
        self:create("StaticBody", { position = vec3(2 * index, 200, 0) })
    end
    toast.waitFrames(1)
    assert(#Physics.overlapBox(vec3(0, 200, 0), vec3(5000, 1, 1)) == 1100)

    -- These make more contacts than it has room for.
    local heap = self:create("Node3D", { position = vec3(0, -200, 0) })
    for index = 1, 150 do
        heap:create("RigidBody", { position = vec3(index / 1000, 0, 0) })
    end
    toast.waitFrames(1)
    for _, ball in ipairs(heap:children()) do
        check.near(ball.velocity.z, -9.81 / 60)
    end
    heap:remove()
    toast.waitFrames(8)
    assert(crate.sleeping)
    check.near(slider.position.x, 1)
end) -- expect: done
