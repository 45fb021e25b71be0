-- frames: 8
local check = require("check")
local M = {}
local dots = {}

local function anywhere(size)
    return vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * size
end

function M:init()
    self.position = vec3(5, 0, 0)
    for index = 1, 200 do
        dots[index] = self:create("Node3D", { position = anywhere(100) })
        dots[index]:tag("dot")
    end
end

function M:tick()
    for _ = 1, 30 do
        local centre, radius = anywhere(150), math.random() * 60
        local found, count, best = {}, 0, math.huge
        for _, dot in ipairs(toast.within("dot", centre, radius)) do
            found[dot], count = true, count + 1
        end
        for _, dot in ipairs(dots) do
            local gap = dot.world_position:distance(centre)
            assert((gap <= radius) == (found[dot] == true))
            count, best = count - (found[dot] and 1 or 0), math.min(best, gap)
        end
        assert(count == 0 and (toast.nearest("dot", centre, radius) ~= nil) == (best <= radius))
        check.near(toast.nearest("dot", centre).world_position:distance(centre), best)
    end
end

function M:lateTick()
    for _, dot in ipairs(dots) do
        dot.position = anywhere(10 ^ (Time.frame() % 5))
    end
    if Time.frame() == 7 then
        print("done") -- expect: done
    end
end

return M
