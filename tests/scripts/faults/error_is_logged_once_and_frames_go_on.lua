-- frames: 3
local M = {}

function M:tick()
    error("oops") -- expect error: level/subject ... oops
end

function M:lateTick()
    print(Time.frame())
end
-- expect: 0
-- expect: 1
-- expect: 2
-- expect warning anywhere: 2 more times

return M
