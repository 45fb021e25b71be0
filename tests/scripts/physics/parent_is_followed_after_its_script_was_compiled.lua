-- frames: 400
local M = {}

function M:tick()
    local frame = Time.frame()
    if frame > 300 then assert(#Physics.overlapSphere(self.position, 0.1) == 1) end
    if frame == 300 then self:create("StaticBody") end
    if frame == 399 then print("followed") end -- expect: followed
    for _ = 1, 100 do
        self.position = self.position + vec3(0.125, 0, 0)
    end
end

return M
