-- frames: 3
local M = {}

function M:tick()
    local far = self:find("node://world/far")
    far.position = far.position + vec3(1, 0, 0)
    self.position.y = self.position.y + 1
end

function M:lateTick()
    local seen = self:find("node://world/far"):snapshot()
    assert(seen.position.x == Time.frame() and seen.scale == vec3(1, 1, 1))
    assert(self:find("near"):snapshot().world_position.y == Time.frame())
    if Time.frame() == 2 then
        print("done") -- expect: done
    end
end

return M
