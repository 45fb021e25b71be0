-- frames: 5
local lab = require("lab")

local function reach(centre, side)
    return (Physics.raycast(centre + side * 9, -side, 9).point - centre):length()
end

return lab.test(function(self)
    local quarter = quat.angleAxis(90, vec3(0, 0, 1))
    local room = self:create("Node3D", { scale = vec3(3, 1, 1) })
    local wall = room:create("StaticBody", { shape = "box", rotation = quarter, scale = vec3(2, 1, 1) })
    local corner = wall:create("Node3D", { position = vec3(0.5, -0.5, 0) })
    local mirrored = self:create("Node3D", { position = vec3(0, 50, 0), scale = vec3(-3, 1, 1) })
    local arm = mirrored:create("Node3D", { rotation = quarter }):create("Node")
    local hand = arm:create("StaticBody", { shape = "box", position = vec3(1, 2, 0) })
    toast.waitFrames(2)
    lab.near(corner.world_position, vec3(1.5, 1, 0), 1e-4)
    lab.near(reach(vec3(0, 0, 0), vec3(1, 0, 0)), 1.5, 1e-3)
    lab.near(reach(vec3(0, 0, 0), vec3(0, 1, 0)), 1, 1e-3)
    lab.near(hand.world_position, vec3(6, 51, 0), 1e-4)
    lab.near(reach(hand.world_position, vec3(1, 0, 0)), 1.5, 1e-3)
    lab.near(reach(hand.world_position, vec3(0, 1, 0)), 0.5, 1e-3)
end) -- expect: done
