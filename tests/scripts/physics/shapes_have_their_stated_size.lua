-- frames: 2
local check = require("check")
local lab = require("lab")

return lab.test(function(self)
    self:create("StaticBody", { radius = 2 })
    self:create("StaticBody", { shape = "box", size = vec3(1, 2, 6), position = vec3(10, 0, 0) })
    self:create("StaticBody", { shape = "capsule", size = vec3(1, 1, 5), position = vec3(20, 0, 0) })
    self:create("StaticBody", { shape = "capsule", radius = 1.5, position = vec3(30, 0, 0) })
    self:create("StaticBody", { scale = vec3(1, -8, 2), position = vec3(40, 0, 0) })
    self:create(
        "StaticBody",
        { shape = "capsule", size = vec3(1, 1, 2), scale = vec3(2, 1, 3), position = vec3(50, 0, 0) }
    )
    toast.waitFrames(1)
    for x, top in pairs({ [0] = 2, [10] = 3, [20] = 2.5, [30] = 1.5, [40] = 4, [50] = 3 }) do
        check.near(lab.below(x, 0).point.z, top)
    end
    for x, side in pairs({ [10] = 1, [20] = 0.5, [50] = 1 }) do
        check.near(Physics.raycast(vec3(x, 9, 0), vec3(0, -1, 0), 9).point.y, side)
    end
end) -- expect: done
