-- frames: 200
local lab = require("lab")

return lab.test(function(self)
    local ground = self:create("Node")
    lab.floor(ground)
    local crate = lab.crate(self, vec3(0, 0, 0.6))
    lab.report(self, crate) -- expect: crate contactBegan floor
    toast.waitFrames(60)
    assert(crate.sleeping)
    crate:wake()
    toast.waitFrames(60)
    assert(crate.sleeping)
    print("jumps") -- expect: jumps
    crate.position = vec3(0, 0, 1)
    -- expect: crate contactEnded floor
    -- expect: crate contactBegan floor
    toast.waitFrames(70)
    assert(crate.sleeping)
    ground:remove() -- expect: crate contactEnded floor
    toast.waitFrames(1)
    assert(not crate.sleeping and lab.below(5, 5) == nil)
end) -- expect: done
