-- frames: 10
local lab = require("lab")

return lab.test(function(self)
    local cart = self:create("Node3D", { position = vec3(5, 0, 0) })
    local kept = self:create("StaticBody", { position = vec3(0, 2, 0) })
    local holder = self:create("Node")
    local moved = holder:create("StaticBody", { position = vec3(0, 4, 0) })
    toast.waitFrames(1)
    kept:setParent(cart)
    holder:setParent(cart, false)
    toast.waitFrames(1)
    assert(lab.below(0, 2).node == kept and lab.below(5, 4).node == moved)
    cart.world_position = vec3(15, 0, 0)
    toast.waitFrames(1)
    assert(lab.below(10, 2).node == kept and lab.below(15, 4).node == moved)
end) -- expect: done
