-- frames: 3
-- expect error anywhere: too large or too far away
local lab = require("lab")

return lab.test(function(self)
    self.scale = vec3(1e6, 1e6, 1e6)
    local body = self:create("StaticBody", { position = vec3(1e6, 0, 0) })
    toast.waitFrames(1)
    self.scale, body.position = vec3(1, 1, 1), vec3(0, 0, 0)
    toast.waitFrames(1)
    assert(lab.below(0, 0).node == body)
end) -- expect: done
