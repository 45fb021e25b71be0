-- frames: 31
local lab = require("lab")

return lab.test(function(self)
    lab.floor(self).mask = 3
    local falls = {}
    for index, case in ipairs({ { layer = 2 }, { layer = 4 }, { mask = ~1 & 0xffffffff }, { layer = 6, mask = 1 } }) do
        case.position = vec3(3 * index, 0, 0.5)
        falls[index] = self:create("RigidBody", case)
    end
    toast.waitFrames(30)
    for index, expected in ipairs({ false, true, true, false }) do
        assert(falls[index].position.z < 0 == expected, index)
    end
end) -- expect: done
