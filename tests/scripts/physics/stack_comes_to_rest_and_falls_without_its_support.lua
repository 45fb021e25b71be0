-- frames: 200
local lab = require("lab")

return lab.test(function(self)
    lab.floor(self)
    local stack = {}
    for level = 1, 5 do
        stack[level] = lab.crate(self, vec3(0, 0, level - 0.5))
    end
    toast.waitFrames(90)
    for level, crate in ipairs(stack) do
        assert(crate.sleeping and crate.velocity == vec3(0, 0, 0))
        lab.near(crate.position, vec3(0, 0, level - 0.5), 0.05)
    end
    stack[1]:remove()
    toast.waitFrames(50)
    lab.near(stack[5].position.z, 3.5, 0.15)
end) -- expect: done
