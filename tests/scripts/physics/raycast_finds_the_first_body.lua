-- frames: 3
local check = require("check")
local lab = require("lab")

return lab.test(function(self)
    local near = self:create("StaticBody", { position = vec3(0, 5, 0), radius = 1 })
    local far = self:create("StaticBody", { position = vec3(0, 9, 0), shape = "box", layer = 2 })
    local origin, ahead = vec3(0, 0, 0), vec3(0, 7, 0)
    toast.waitFrames(1)
    for _ = 1, 200 do -- Also once it is compiled.
        local hit = Physics.raycast(origin, ahead, math.huge)
        assert(hit.node == near)
        check.near(hit.point, vec3(0, 4, 0))
        check.near(hit.normal, vec3(0, -1, 0))
        check.near(hit.distance, 4)
        assert(Physics.raycast(origin, ahead, 3.9) == nil)
        assert(Physics.raycast(origin, ahead, 20, { mask = 2 }).node == far)
        assert(Physics.raycast(origin, ahead, 20, { ignore = near }).node == far)
        assert(Physics.raycast(origin, ahead, 20, { ignore = self }).node == near)
        assert(Physics.raycast(origin, ahead, 20, { ignore = far, mask = 2 }) == nil)
    end
    for _, distance in ipairs({ 0, 20 }) do
        local inside = Physics.raycast(near.position, ahead, distance)
        assert(inside.node == near and inside.distance == 0 and inside.normal == vec3(0, -1, 0))
    end
    near:remove()
    toast.waitFrames(1)
    assert(Physics.raycast(origin, ahead, 20, { ignore = near }).node == far)
end) -- expect: done
