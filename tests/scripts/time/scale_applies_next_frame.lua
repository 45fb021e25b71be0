-- frames: 2
local M = {}

function M:tick()
    Time.scale(0.5)
end

function M:lateTick()
    print(Time.delta() * 60, Time.rawDelta() * 60)
end
-- expect: 1	1
-- expect: 0.5	1

return M
