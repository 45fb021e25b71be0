-- frames: 3
local M = {}

function M:tick()
    self:enabled(false)
    print("tick")
end

function M:lateTick()
    print("late")
end
-- expect: tick

return M
