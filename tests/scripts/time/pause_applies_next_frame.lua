-- frames: 3
local M = {}

function M:tick()
    if Time.frame() == 0 then
        Time.pause()
    else
        Time.resume()
    end
    print(Time.paused(), Time.delta() * 60)
end
-- expect: false	1
-- expect: true	0
-- expect: false	1

return M
