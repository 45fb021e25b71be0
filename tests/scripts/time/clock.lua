-- frames: 3
local M = {}

function M:tick()
    assert(Time.delta() == 1 / 60 and Time.rawDelta() == 1 / 60 and Time.renderDelta() > 0)
    assert(Time.fps() > 0 and Time.tps() > 0 and Time.uptime() > (self._before or -1))
    self._before = Time.uptime()
    print(Time.frame())
end
-- expect: 0
-- expect: 1
-- expect: 2

return M
